ROCM_PATH ?= /opt/rocm
# The GPU to build for: this machine's, else gfx942.
HIP_ARCH ?= $(firstword $(filter-out gfx000,$(shell $(ROCM_PATH)/bin/rocm_agent_enumerator 2>/dev/null)) gfx942)

app: main.cu
	hipcc --offload-arch=$(HIP_ARCH) -o app main.cu -Wno-unused-value
