// The program's own header, with the name of one of CUDA's.
inline int ownHalf() { return 16; }
