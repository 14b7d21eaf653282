// The simulator needs no registration: it looks into the modules' tables at each call.

#include "modules.h"

const bool cuda_is_simulated = true;

void cuda_register_module(const struct module *module) {
  (void)module;
}
