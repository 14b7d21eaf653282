// Ties the steps to the compiler's events.
#include "plugin.h"

#include "context.h"
#include "diagnostic-core.h"
#include "langhooks.h"
#include "plugin-version.h"
#include "tree-pass.h"

int plugin_is_GPL_compatible;
Side side;

namespace {

const char *report_folder = ".";
void (*run_front_end)();

// A shared variable exists once for the block, also where a subprogram declares it.
tree make_static(tree *decl, tree, tree, int, bool *) {
  if (VAR_P(*decl) && !DECL_EXTERNAL(*decl)) TREE_STATIC(*decl) = 1;
  return NULL_TREE;
}

const attribute_spec attributes[] = {
    {"shared", 0, 0, true, false, false, false, make_static, nullptr},
    {"constant", 0, 0, true, false, false, false, make_static, nullptr},
    {"launch_bounds", 1, 2, true, false, false, false, nullptr, nullptr},
};

void register_attributes(void *, void *) {
  for (const attribute_spec &attribute : attributes) register_attribute(&attribute);
}

void parse_file() {
  run_front_end();
  if (seen_error() || !symtab->first_symbol()) return;
  read_front_end();
  expose_kernels();
  if (side != Side::host) drop_stream_primitives();
}

void before_pass(void *data, void *) {
  const string name = static_cast<opt_pass *>(data)->name;
  if (side != Side::host && name == "eh") {
    // Nothing propagates on the device, so handlers and clean-ups for exceptions are dead code.
    flag_exceptions = 0;
    cfun->can_throw_non_call_exceptions = 0;
  } else if (name == "*build_cgraph_edges") {
    side == Side::host ? rewrite_host_function() : rewrite_device_function();
  }
}

const pass_data offload_data = {SIMPLE_IPA_PASS, "ada_offload", OPTGROUP_NONE, TV_NONE, 0, 0, 0, 0, 0};

struct OffloadPass : simple_ipa_opt_pass {
  OffloadPass() : simple_ipa_opt_pass(offload_data, g) {}
  unsigned execute(function *) override {
    offload_symbols();
    return 0;
  }
};

const pass_data step_data = {GIMPLE_PASS, "*ada_step", OPTGROUP_NONE, TV_NONE, PROP_ssa, 0, 0, 0, 0};

struct Step : gimple_opt_pass {
  void (*work)();
  explicit Step(void (*work)()) : gimple_opt_pass(step_data, g), work(work) {}
  unsigned execute(function *) override {
    work();
    return TODO_cleanup_cfg | TODO_update_ssa;
  }
};

// Among the early optimizations, after inlining: the nvptx compiler takes no plugin of this target.
void add_optimizations(const char *plugin) {
  opt_pass *passes[] = {new Step(specialize_entry), make_pass_ccp(g),    make_pass_forwprop(g), make_pass_fre(g),
                        make_pass_early_vrp(g),     make_pass_forwprop(g), make_pass_early_vrp(g), make_pass_copy_prop(g),
                        make_pass_cd_dce(g),        make_pass_lim(g),      new Step(unroll_loops)};
  for (opt_pass *pass : passes) {
    register_pass_info place = {pass, "profile_estimate", 1, PASS_POS_INSERT_BEFORE};
    register_callback(plugin, PLUGIN_PASS_MANAGER_SETUP, nullptr, &place);
  }
}

void finish(void *, void *) {
  if (!seen_error()) write_report(report_folder);
}

}  // namespace

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *version) {
  if (!plugin_default_version_check(version, &gcc_version)) return 1;
  if (!startswith(lang_hooks.name, "GNU Ada")) return 0;
  for (int i = 0; i < plugin->argc; i++) {
    const string key = plugin->argv[i].key, value = plugin->argv[i].value;
    if (key == "reports") report_folder = plugin->argv[i].value;
    if (key == "side") side = value == "device" ? Side::device : value == "host" ? Side::host : Side::simulator;
  }
  run_front_end = lang_hooks.parse_file;
  lang_hooks.parse_file = parse_file;
  register_callback(plugin->base_name, PLUGIN_ATTRIBUTES, register_attributes, nullptr);
  register_callback(plugin->base_name, PLUGIN_PASS_EXECUTION, before_pass, nullptr);
  register_callback(plugin->base_name, PLUGIN_FINISH, finish, nullptr);
  if (side != Side::host) {
    // After the early optimizations, which remove what the source only seems to use.
    register_pass_info pass = {new OffloadPass, "opt_local_passes", 1, PASS_POS_INSERT_AFTER};
    register_callback(plugin->base_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &pass);
  }
  if (side == Side::device) {
    add_optimizations(plugin->base_name);
    g->have_offload = true;
    flag_generate_offload = 1;
  }
  return 0;
}
