// NCCL between all the devices of one process. Each line is checked on the host, so any number of devices will do.
#include <nccl.h>

#include <algorithm>
#include <memory>
#include <thread>

#include "probe.h"

template <> const char *word(ncclResult_t status) {
    return status == ncclSuccess ? "ok" : status == ncclInvalidArgument ? "invalid argument" : status == ncclInvalidUsage ? "invalid usage" : "another error";
}

constexpr int COUNT = 6;
int ranks;
std::vector<ncclComm_t> comms;
std::vector<cudaStream_t> streams;

// `call` gets a rank and its two buffers. `expected` gets the inputs, a rank, an index and the value that was there.
template <class T, class Call, class Expected> void collect(const char *label, Call call, Expected expected) {
    std::vector<std::unique_ptr<Array<T>>> in, out;
    for (int rank = 0; rank < ranks; rank++) {
        cudaSetDevice(rank);
        in.emplace_back(new Array<T>(COUNT * ranks)), out.emplace_back(new Array<T>(COUNT * ranks));
    }
    ncclGroupStart();
    for (int rank = 0; rank < ranks; rank++) call(rank, in[rank]->device, out[rank]->device);
    const ncclResult_t status = ncclGroupEnd();
    int wrong = 0;
    for (int rank = 0; rank < ranks; rank++) {
        cudaSetDevice(rank);
        const std::vector<T> before = out[rank]->host, after = out[rank]->fetch();
        const auto input = [&](int from, int at) { return realOf(in[from]->host[at]); };
        for (int at = 0; at < COUNT * ranks; at++) wrong += realOf(after[at]) != realOf(number<T>(expected(input, rank, at, realOf(before[at]))));
    }
    show(label, status, wrong);
}

template <class Input, class Combine> double fold(Input input, int at, Combine combine) {
    double result = input(0, at);
    for (int rank = 1; rank < ranks; rank++) result = combine(result, input(rank, at));
    return result;
}

template <class T> void all(ncclDataType_t type) {
    const int root = ranks - 1;
    const auto reduced = [&](const char *label, ncclRedOp_t op, auto combine) {
        collect<T>(label, [&](int r, T *in, T *out) { ncclAllReduce(in, out, COUNT, type, op, comms[r], streams[r]); },
                   [&](auto input, int, int at, double old) { return at < COUNT ? fold(input, at, combine) / (op == ncclAvg ? ranks : 1) : old; });
    };
    const auto plus = [](double a, double b) { return a + b; };
    reduced("sum", ncclSum, plus);
    reduced("product", ncclProd, [](double a, double b) { return a * b; });
    reduced("maximum", ncclMax, [](double a, double b) { return std::max(a, b); });
    reduced("minimum", ncclMin, [](double a, double b) { return std::min(a, b); });
    reduced("mean", ncclAvg, plus);
    collect<T>("reduce", [&](int r, T *in, T *out) { ncclReduce(in, out, COUNT, type, ncclSum, root, comms[r], streams[r]); },
               [&](auto input, int r, int at, double old) { return r == root && at < COUNT ? fold(input, at, plus) : old; });
    collect<T>("broadcast", [&](int r, T *in, T *out) { ncclBroadcast(in, out, COUNT, type, root, comms[r], streams[r]); },
               [&](auto input, int, int at, double old) { return at < COUNT ? input(root, at) : old; });
    collect<T>("gather", [&](int r, T *in, T *out) { ncclAllGather(in, out, COUNT, type, comms[r], streams[r]); },
               [&](auto input, int, int at, double) { return input(at / COUNT, at % COUNT); });
    collect<T>("scatter", [&](int r, T *in, T *out) { ncclReduceScatter(in, out, COUNT, type, ncclSum, comms[r], streams[r]); },
               [&](auto input, int r, int at, double old) { return at < COUNT ? fold(input, r * COUNT + at, plus) : old; });
    collect<T>("ring", [&](int r, T *in, T *out) {
        ncclRecv(out, COUNT, type, (r + ranks - 1) % ranks, comms[r], streams[r]);
        ncclSend(in, COUNT, type, (r + 1) % ranks, comms[r], streams[r]);
    }, [&](auto input, int r, int at, double old) { return at < COUNT ? input((r + ranks - 1) % ranks, at) : old; });
}

void threadForEachRank() {
    ncclUniqueId id;
    ncclGetUniqueId(&id);
    std::vector<int> sums(ranks);
    std::vector<std::thread> threads;
    for (int rank = 0; rank < ranks; rank++)
        threads.emplace_back([&, rank] {
            cudaSetDevice(rank);
            ncclComm_t comm;
            int own = -1, count = 0, device = -1;
            ncclCommInitRank(&comm, ranks, id, rank);
            ncclCommUserRank(comm, &own), ncclCommCount(comm, &count), ncclCommCuDevice(comm, &device);
            Array<int> value(std::vector<int>{own == rank && count == ranks && device == rank});
            ncclAllReduce(value, value, 1, ncclInt, ncclSum, comm, 0);
            sums[rank] = value.fetch()[0];
            ncclCommDestroy(comm);
        });
    for (std::thread &thread : threads) thread.join();
    show("threads", ncclSuccess, int(std::count(sums.begin(), sums.end(), ranks) - ranks));
}

int main() {
    cudaGetDeviceCount(&ranks);
    comms.resize(ranks), streams.resize(ranks);
    if (ncclCommInitAll(comms.data(), ranks, nullptr) != ncclSuccess) return 1;
    for (int rank = 0; rank < ranks; rank++) cudaSetDevice(rank), cudaStreamCreate(&streams[rank]);
    all<float>(ncclFloat), all<int>(ncclInt), all<half>(ncclHalf), all<nv_bfloat16>(ncclBfloat16), all<int64_t>(ncclInt64);
    threadForEachRank();
    cudaSetDevice(0);
    Array<float> data(COUNT);
    ncclComm_t pair[2];
    const int twice[] = {0, 0};
    ncclUniqueId id;
    ncclGetUniqueId(&id);
    refuse("communicator", ncclAllReduce(data, data, COUNT, ncclFloat, ncclSum, nullptr, 0));
    refuse("root", ncclBroadcast(data, data, COUNT, ncclFloat, ranks, comms[0], 0));
    refuse("type", ncclAllReduce(data, data, COUNT, ncclNumTypes, ncclSum, comms[0], 0));
    refuse("peer", ncclSend(data, COUNT, ncclFloat, -1, comms[0], 0));
    refuse("end of no group", ncclGroupEnd());
    refuse("rank", ncclCommInitRank(pair, 1, id, 1));
    refuse("device twice", ncclCommInitAll(pair, 2, twice));
    for (ncclResult_t each : {ncclSuccess, ncclInvalidArgument, ncclInvalidUsage}) printf("%s\n", ncclGetErrorString(each));
    for (ncclComm_t comm : comms) ncclCommDestroy(comm);
}
