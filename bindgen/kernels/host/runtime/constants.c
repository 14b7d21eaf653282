#include "constants.h"

#include "modules.h"

typedef int copier(const void *symbol, const void *from, size_t size, size_t offset, int kind, void *stream);

// The blocking ones ignore the stream. They are weak, since the bindings name either pair.
__attribute__((weak)) copier __real_cudaMemcpyToSymbol;
__attribute__((weak)) copier __real_cudaMemcpyToSymbolAsync;
__attribute__((weak)) copier __real_cudaMemcpyToSymbol_ptds;
__attribute__((weak)) copier __real_cudaMemcpyToSymbolAsync_ptsz;

// Null if the module has none.
static const struct cuda_constant *copy_in(const struct module *module, const void *host) {
  for (size_t index = 0; index < module->tables->constant_count; index++) {
    if (host != NULL && module->tables->constants[index].host == host) {
      return &module->tables->constants[index];
    }
  }
  return NULL;
}

const void *cuda_symbol_of_constant(const struct cuda_constant *constant) {
  FOR_EACH_MODULE(module) {
    const struct cuda_constant *first = copy_in(module, constant->host);
    if (first != NULL) {
      return first == constant ? constant->host : constant;
    }
  }
  return constant->host;
}

const struct cuda_constant *cuda_find_constant(const void *symbol) {
  FOR_EACH_MODULE(module) {
    for (size_t index = 0; index < module->tables->constant_count; index++) {
      const struct cuda_constant *constant = &module->tables->constants[index];
      if (symbol != NULL && (symbol == constant->host || symbol == constant)) {
        return constant;
      }
    }
  }
  return NULL;
}

static int copy_to_all(copier *copy, const void *symbol, const void *from, size_t size, size_t offset,
                       int kind, void *stream) {
  int status = copy(symbol, from, size, offset, kind, stream);
  FOR_EACH_MODULE(module) {
    const struct cuda_constant *constant = copy_in(module, symbol);
    const bool is_further_copy = constant != NULL && cuda_symbol_of_constant(constant) != symbol;
    if (status == success && is_further_copy) {
      status = copy(constant, from, size, offset, kind, stream);
    }
  }
  return status;
}

int __wrap_cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset, int kind) {
  return copy_to_all(__real_cudaMemcpyToSymbol, symbol, from, size, offset, kind, NULL);
}

int __wrap_cudaMemcpyToSymbol_ptds(const void *symbol, const void *from, size_t size, size_t offset,
                                   int kind) {
  return copy_to_all(__real_cudaMemcpyToSymbol_ptds, symbol, from, size, offset, kind, NULL);
}

int __wrap_cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset, int kind,
                                   void *stream) {
  return copy_to_all(__real_cudaMemcpyToSymbolAsync, symbol, from, size, offset, kind, stream);
}

int __wrap_cudaMemcpyToSymbolAsync_ptsz(const void *symbol, const void *from, size_t size, size_t offset,
                                        int kind, void *stream) {
  return copy_to_all(__real_cudaMemcpyToSymbolAsync_ptsz, symbol, from, size, offset, kind, stream);
}
