app: main.hip
	hipcc -std=c++17 -fgpu-flush-denormals-to-zero -o app main.hip
