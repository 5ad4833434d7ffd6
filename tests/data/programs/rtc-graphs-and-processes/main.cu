// Kernels from a string and from text that is made as the program runs, in a graph that allocates, and in memory
// that another process shares.
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#include <nvrtc.h>
#include <string>
#include <sys/wait.h>
#include <unistd.h>

#define MUST(call) do { if (int status = int(call)) { printf("line %d: %d\n", __LINE__, status); exit(1); } } while (0)

const char *written = "__device__ int lock;\n"
                      "extern \"C\" __global__ void count(int *out) {\n"
                      "  unsigned lane;\n"
                      "  asm(\"mov.u32 %0, %%laneid;\" : \"=r\"(lane));\n"
                      "  while (atomicCAS(&lock, 0, 1) != 0) {}\n"
                      "  __threadfence();\n"
                      "  *(volatile int *)out += lane;\n"
                      "  __threadfence();\n"
                      "  atomicExch(&lock, 0);\n"
                      "}\n";

CUfunction compiled(const std::string &source, const char *name) {
    nvrtcProgram program;
    const char *options[] = {"-arch=compute_75"};
    MUST(nvrtcCreateProgram(&program, source.c_str(), nullptr, 0, nullptr, nullptr));
    size_t size;
    if (nvrtcCompileProgram(program, 1, options) != NVRTC_SUCCESS) {
        nvrtcGetProgramLogSize(program, &size);
        std::string log(size, ' ');
        nvrtcGetProgramLog(program, &log[0]);
        puts(log.c_str());
    }
    MUST(nvrtcGetPTXSize(program, &size));
    std::string image(size, '\0');
    MUST(nvrtcGetPTX(program, &image[0]));
    CUmodule module;
    CUfunction kernel;
    MUST(cuModuleLoadData(&module, image.data()));
    printf("missing kernel: %d\n", cuModuleGetFunction(&kernel, module, "absent") == CUDA_ERROR_NOT_FOUND);
    cudaGetLastError();
    MUST(cuModuleGetFunction(&kernel, module, name));
    return kernel;
}

__global__ void fill(int *out, int first) { out[threadIdx.x] = first + threadIdx.x; }

int main() {
    int pipes[2];
    MUST(pipe(pipes));
    cudaIpcMemHandle_t handle;
    int *shared, host[64];
    if (fork() == 0) {
        MUST(read(pipes[0], &handle, sizeof handle) != sizeof handle);
        MUST(cudaIpcOpenMemHandle((void **)&shared, handle, cudaIpcMemLazyEnablePeerAccess));
        fill<<<1, 32>>>(shared + 32, 500);
        MUST(cudaDeviceSynchronize());
        return cudaIpcCloseMemHandle(shared);
    }
    MUST(cudaMalloc(&shared, sizeof host));
    fill<<<1, 64>>>(shared, 0);
    MUST(cudaDeviceSynchronize());
    MUST(cudaIpcGetMemHandle(&handle, shared));
    MUST(write(pipes[1], &handle, sizeof handle) != sizeof handle);
    int status;
    wait(&status);
    MUST(cudaMemcpy(host, shared, sizeof host, cudaMemcpyDeviceToHost));
    printf("other process: %d, %d %d\n", status, host[31], host[32]);

    size_t size = sizeof shared;
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &shared, CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
    MUST(cuLaunchKernel(compiled(written, "count"), 1, 1, 1, 96, 1, 1, 0, nullptr, nullptr, extra));

    std::string made = std::string("extern \"C\" __glo") + "bal__ void votes(int *out, const int *in) ";
    made += "{ out[1 + threadIdx.x / warpSize] = __popc(__ballot_sync(~0u, in[threadIdx.x] % 3 == 0)) * 100 + __shfl_sync(~0u, in[threadIdx.x], 2); }";
    cudaStream_t stream;
    cudaGraph_t graph;
    int *scratch;
    MUST(cudaStreamCreate(&stream));
    MUST(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    MUST(cudaMallocAsync(&scratch, sizeof host, stream));
    fill<<<1, 64, 0, stream>>>(scratch, 7);
    MUST(cudaStreamEndCapture(stream, &graph));
    cudaGraphNode_t nodes[2], launch, release;
    size = 2;
    MUST(cudaGraphGetNodes(graph, nodes, &size));
    void *arguments[] = {&shared, &scratch};
    CUDA_KERNEL_NODE_PARAMS parameters = {compiled(made, "votes"), 1, 1, 1, 64, 1, 1, 0, arguments};
    MUST(cuGraphAddKernelNode(&launch, graph, nodes, 2, &parameters));
    MUST(cudaGraphAddMemFreeNode(&release, graph, &launch, 1, scratch));
    cudaGraphExec_t executable;
    MUST(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    for (int round = 0; round < 2; round++) MUST(cudaGraphLaunch(executable, stream));
    MUST(cudaMemcpy(host, shared, sizeof host, cudaMemcpyDeviceToHost));
    printf("lanes %d, votes %d %d\n", host[0], host[1], host[2]);
}
