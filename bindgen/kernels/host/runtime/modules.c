#include "modules.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct module *_Atomic cuda_first_module;
atomic_bool cuda_may_survive_failures;

static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;

// No exception can be raised before the program has started.
static void refuse(const struct cuda_tables *tables, const char *reason) {
  fprintf(stderr, "the kernels of %s %s\n", tables->name, reason);
  exit(EXIT_FAILURE);
}

static void check_fit(const struct cuda_tables *tables) {
  if (tables->format != cuda_format_of_tables) {
    refuse(tables, "come from another release of bindgen than the program's others. Build all with one.");
  }
  if (tables->cuda_major_version != cuda_major_version) {
    refuse(tables, "are for another major version of CUDA than the program's others. Build all on one.");
  }
  const bool is_simulated = tables->fat_binary == NULL;
  if (is_simulated && !cuda_is_simulated) {
    refuse(tables, "are simulated, and the rest of the program is for a GPU. Build all alike.");
  }
  if (!is_simulated && cuda_is_simulated) {
    refuse(tables, "are for a GPU, and the rest of the program is simulated. Build all alike.");
  }
}

// No build can see this, since libraries are built apart.
static void warn_of_shared_variables(const struct cuda_tables *one, const struct cuda_tables *other) {
  for (size_t index = 0; index < one->package_variable_count; index++) {
    const struct cuda_package_variable *own = &one->package_variables[index];
    for (size_t other_index = 0; other_index < other->package_variable_count; other_index++) {
      const struct cuda_package_variable *others = &other->package_variables[other_index];
      const bool is_changed = own->is_changed_by_kernels || others->is_changed_by_kernels;
      if (is_changed && strcmp(own->name, others->name) == 0) {
        fprintf(stderr,
                "warning: the kernels of %s and of %s each have their own copy of %s. "
                "Pass it as a parameter, or put the kernels into one project.\n",
                one->name, other->name, own->name);
      }
    }
  }
}

static struct module *new_module(const struct cuda_tables *tables) {
  const size_t count = tables->second_function_count;
  struct module *module = calloc(1, sizeof *module + count * sizeof module->second_functions[0]);
  if (module == NULL) {
    refuse(tables, "cannot be loaded: there is no memory.");
  }
  module->tables = tables;
  for (size_t index = 0; index < count; index++) {
    module->second_functions[index].row = &tables->second_functions[index];
  }
  return module;
}

void cuda_add_module(const struct cuda_tables *tables) {
  check_fit(tables);
  struct module *module = new_module(tables);
  if (tables->options.survives_failures) {
    cuda_may_survive_failures = true;
  }

  pthread_mutex_lock(&list_lock);
  cuda_register_module(module);
  struct module *_Atomic *end = &cuda_first_module;
  FOR_EACH_MODULE(earlier) {
    warn_of_shared_variables(earlier->tables, tables);
    end = &earlier->next;
  }
  *end = module;
  pthread_mutex_unlock(&list_lock);
}

const struct cuda_kernel *cuda_find_kernel(const void *host, const struct cuda_tables **its_tables) {
  FOR_EACH_MODULE(module) {
    for (size_t index = 0; index < module->tables->kernel_count; index++) {
      const struct cuda_kernel *kernel = &module->tables->kernels[index];
      if (host != NULL && kernel->host == host) {
        *its_tables = module->tables;
        return kernel;
      }
    }
  }
  return NULL;
}

bool cuda_has_kernel(const void *host) {
  const struct cuda_tables *tables;
  return cuda_find_kernel(host, &tables) != NULL;
}
