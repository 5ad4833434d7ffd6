# A histogram of hashed keys: a static library with device code in two files, and a program that g++ builds.

CUDA_PATH ?= /usr/local/cuda
NVCC := $(CUDA_PATH)/bin/nvcc
GENCODE := -gencode arch=compute_75,code=sm_75 \
           -gencode arch=compute_90,code=[sm_90,compute_90]

CPPFLAGS += -Iinclude -DBINS=64
CXXFLAGS += -O2 -std=c++17 -I$(CUDA_PATH)/include
NVCCFLAGS += -O2 -std=c++17 $(GENCODE) -Xcompiler -Wall,-fPIC -Xptxas -O3
LDLIBS += -L$(CUDA_PATH)/lib64 -lcudart

KERNELS := $(patsubst %.cu,build/%.o,$(wildcard lib/*.cu))

build/histogram: build/src/main.o build/device_link.o build/libcount.a
	$(CXX) -o $@ $^ $(LDLIBS)

build/libcount.a: $(KERNELS)
	$(AR) rcs $@ $^

build/device_link.o: $(KERNELS)
	$(NVCC) $(GENCODE) -dlink -o $@ $^

build/%.o: %.cu include/count.h
	@mkdir -p $(@D)
	$(NVCC) $(CPPFLAGS) $(NVCCFLAGS) -dc -o $@ $<

build/%.o: %.cpp include/count.h
	@mkdir -p $(@D)
	$(CXX) $(CPPFLAGS) $(CXXFLAGS) -c -o $@ $<

.PHONY: clean
clean:
	$(RM) -r build
