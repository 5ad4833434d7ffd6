/* For parsing only. A port sees RCCL's version, so the branches that it compiles are those of that version.
 */
#include_next <nccl.h>

#undef NCCL_MAJOR
#undef NCCL_MINOR
#undef NCCL_PATCH
#undef NCCL_VERSION_CODE
#define NCCL_VERSION_CODE HIPSHIFT_RCCL_VERSION
#define NCCL_MAJOR (NCCL_VERSION_CODE / 10000)
#define NCCL_MINOR (NCCL_VERSION_CODE / 100 % 100)
#define NCCL_PATCH (NCCL_VERSION_CODE % 100)
