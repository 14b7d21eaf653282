/* Stands in for a profiler. NVTX loads it, and it writes what it is told into nvtx.log. */

#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExtCudaRt.h>
#include <stdio.h>

static FILE *log_file;
static int depth;

static int push_text(const char *text) {
  fprintf(log_file, "range %s\n", text);
  return depth++;
}

static int push_attributes(const nvtxEventAttributes_t *attributes) {
  if (attributes->version == NVTX_VERSION && attributes->size == sizeof *attributes)
    fprintf(log_file, "range of colour %u\n", attributes->color);
  return depth++;
}

static int pop(void) { return --depth; }

static void name_stream(cudaStream_t stream, const char *name) {
  fprintf(log_file, "stream %zu is %s\n", (size_t)stream, name);
}

static void hook(const NvtxExportTableCallbacks *callbacks, NvtxCallbackModule module, int id,
                 void *function) {
  NvtxFunctionTable table;
  unsigned size;
  callbacks->GetModuleFunctionTable(module, &table, &size);
  *table[id] = (NvtxFunctionPointer)function;
}

int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t table_of) {
  const NvtxExportTableCallbacks *callbacks = table_of(NVTX_ETID_CALLBACKS);
  if (!log_file) {
    log_file = fopen("nvtx.log", "w");
    setbuf(log_file, NULL);
  }
  hook(callbacks, NVTX_CB_MODULE_CORE, NVTX_CBID_CORE_RangePushA, push_text);
  hook(callbacks, NVTX_CB_MODULE_CORE, NVTX_CBID_CORE_RangePushEx, push_attributes);
  hook(callbacks, NVTX_CB_MODULE_CORE, NVTX_CBID_CORE_RangePop, pop);
  hook(callbacks, NVTX_CB_MODULE_CUDART, NVTX_CBID_CUDART_NameCudaStreamA, name_stream);
  return 1;
}
