linked: main.cu
	nvcc main.cu -o $@ -lcublas -lcublasLt -lcufft -lcurand -lcusolver -lcusparse -lnvrtc
