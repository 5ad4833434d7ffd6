app: main.cu
	nvcc -o app main.cu
