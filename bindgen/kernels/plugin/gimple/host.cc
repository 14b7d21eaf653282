// On the host: puts a launch's arguments in the kernel's order, and takes out what is for the device.
#include "../front_end/source.h"
#include "steps.h"

namespace {

// Of CUDA.Internal.Launch_Kernel's parameters, the one that points to the addresses of the arguments.
const unsigned argument_list_position = 3;

bool is_same_place(location_t one, location_t other) {
  const expanded_location left = expand_location(one);
  const expanded_location right = expand_location(other);
  const bool is_same_file = left.file && right.file && string(left.file) == right.file;
  return is_same_file && left.line == right.line && left.column == right.column;
}

tree list_slot(tree list, unsigned index) {
  // An offset of this type lets the access alias anything.
  tree offset = build_int_cst(build_pointer_type(char_type_node), index * POINTER_SIZE_UNITS);
  return build2(MEM_REF, pointer_sized_int_node, list, offset);
}

void reorder_arguments(gimple *call, const vector<unsigned> &positions) {
  tree list = create_tmp_var(ptr_type_node);
  tree list_address = gimple_call_arg(call, argument_list_position);
  insert_before(call, gimple_build_assign(list, NOP_EXPR, list_address));
  vector<tree> in_order;
  for (unsigned position : positions) {
    tree argument = create_tmp_var(pointer_sized_int_node);
    insert_before(call, gimple_build_assign(argument, list_slot(list, position)));
    in_order.push_back(argument);
  }
  for (unsigned index = 0; index < in_order.size(); index++) {
    insert_before(call, gimple_build_assign(list_slot(list, index), in_order[index]));
  }
}

void mend_launch(gimple *call) {
  for (const Launch &launch : source.launches) {
    if (is_same_place(launch.place, gimple_location(call))) {
      const vector<unsigned> &positions = launch.argument_positions;
      if (launch.problem.empty() && !std::is_sorted(positions.begin(), positions.end())) {
        reorder_arguments(call, positions);
      }
      return;
    }
  }
}

// The library's Launch_Kernel refuses Ada's kernels, since only a launch that has come by here is sure to
// pass its arguments in order. Earlier snapshots have one procedure for all launches, under its plain name.
void redirect_to_mended(gcall *call) {
  tree procedure = build_fn_decl("cuda_internal_launch_mended", gimple_call_fntype(call));
  TREE_NOTHROW(procedure) = 0;
  gimple_call_set_fndecl(call, procedure);
}

// Whether it is a kernel, has the aspect CUDA_Device, or is nested in such a subprogram.
bool is_for_the_device(tree function) {
  for (; function; function = decl_function_context(function)) {
    if (source.device_only.count(DECL_NAME(function)) || is_kernel_procedure(function)) {
      return true;
    }
  }
  return false;
}

// CUDA.Internal.Device_Only, which raises Program_Error.
tree device_only_procedure() {
  tree type = build_function_type_list(void_type_node, NULL_TREE);
  tree procedure = build_fn_decl("cuda_internal_device_only", type);
  TREE_NOTHROW(procedure) = 0;
  return procedure;
}

// The call keeps its type: the new callee ignores its arguments and never returns.
void redirect_if_device_only(gcall *call) {
  tree callee = gimple_call_fndecl(call);
  if (callee && source.device_only.count(DECL_NAME(callee))) {
    gimple_call_set_fndecl(call, device_only_procedure());
  }
}

}  // namespace

void rewrite_host_function() {
  note_bounds_at_allocators();
  for (gimple *statement : all_statements()) {
    if (callee_name(statement) == "cuda__internal__launch_kernel") {
      mend_launch(statement);
    } else if (callee_name(statement) == "cuda_internal_launch_as_written") {
      mend_launch(statement);
      redirect_to_mended(as_a<gcall *>(statement));
    } else if (gcall *call = dyn_cast<gcall *>(statement)) {
      redirect_if_device_only(call);
    } else if (gasm *inline_ptx = dyn_cast<gasm *>(statement)) {
      if (is_for_the_device(current_function_decl)) {
        inline_ptx->string = "";
        insert_before(statement, gimple_build_call(device_only_procedure(), /*nargs=*/0));
      }
    }
  }
}
