// On the host: puts a launch's arguments in the kernel's order, and takes out what is for the device.
#include "plugin.h"

#include "gimple-expr.h"
#include "gimplify.h"
#include "gimplify-me.h"

namespace {

bool same_place(location_t one, location_t other) {
  const expanded_location a = expand_location(one), b = expand_location(other);
  return a.line == b.line && a.column == b.column && a.file && b.file && !strcmp(a.file, b.file);
}

void reorder(gimple_stmt_iterator &at, const vector<unsigned> &written) {
  auto assign = [&](tree target, tree value) {
    gsi_insert_before(&at, gimple_build_assign(target, value), GSI_SAME_STMT);
    return target;
  };
  tree listed = create_tmp_var(ptr_type_node), address = gimple_call_arg(gsi_stmt(at), 3);
  gsi_insert_before(&at, gimple_build_assign(listed, NOP_EXPR, address), GSI_SAME_STMT);
  auto slot = [&](unsigned index) {
    tree offset = build_int_cst(build_pointer_type(char_type_node), index * POINTER_SIZE_UNITS);
    return build2(MEM_REF, pointer_sized_int_node, listed, offset);
  };
  vector<tree> values;
  for (unsigned from : written) values.push_back(assign(create_tmp_var(pointer_sized_int_node), slot(from)));
  for (unsigned to = 0; to < values.size(); to++) assign(slot(to), values[to]);
}

void mend_launch(gimple_stmt_iterator &at) {
  for (const Launch &launch : source.launches) {
    if (!same_place(launch.place, gimple_location(gsi_stmt(at)))) continue;
    if (launch.problem.empty() && !std::is_sorted(launch.written.begin(), launch.written.end()))
      reorder(at, launch.written);
    return;
  }
}

bool is_for_the_device(tree function) {
  for (; function; function = decl_function_context(function)) {
    for (const Kernel &kernel : source.kernels)
      if (kernel.name == DECL_NAME(function)) return true;
    if (source.device_only.count(DECL_NAME(function))) return true;
  }
  return false;
}

tree refusal() {
  tree decl = build_fn_decl("cuda_internal_device_only", build_function_type_list(void_type_node, NULL_TREE));
  TREE_NOTHROW(decl) = 0;
  return decl;
}

}  // namespace

void rewrite_host_function() {
  each_statement(cfun, [](gimple_stmt_iterator &at) {
    gimple *statement = gsi_stmt(at);
    if (callee_of(statement) == "cuda__internal__launch_kernel") {
      mend_launch(at);
    } else if (gcall *call = dyn_cast<gcall *>(statement)) {
      // The call keeps its type, and the refusal ignores its arguments and never returns.
      tree callee = gimple_call_fndecl(call);
      if (callee && source.device_only.count(DECL_NAME(callee))) gimple_call_set_fndecl(call, refusal());
    } else if (gasm *assembly = dyn_cast<gasm *>(statement)) {
      if (!is_for_the_device(current_function_decl)) return;
      assembly->string = "";
      gsi_insert_before(&at, gimple_build_call(refusal(), 0), GSI_SAME_STMT);
    }
  });
}
