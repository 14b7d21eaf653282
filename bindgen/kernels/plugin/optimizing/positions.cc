#include "positions.h"

namespace {

// As in ../../device/prelude/intrinsics.cuh, along X and along the other axes.
struct PositionRanges {
  Interval along_x;
  Interval along_others;
};

const std::map<string, PositionRanges> position_ranges = {
    {"cuda_thread_index", {{0, 1023}, {0, 1023}}},
    {"cuda_block_size", {{1, 1024}, {1, 1024}}},
    {"cuda_block_index", {{0, 0x7FFFFFFE}, {0, 0xFFFE}}},
    {"cuda_grid_size", {{1, 0x7FFFFFFF}, {1, 0xFFFF}}},
    {"cuda_lane", {{0, 31}, {0, 31}}},
};

}  // namespace

bool reads_position(gimple *statement) {
  return position_ranges.count(callee_name(statement)) > 0;
}

Polynomial position_along(Atoms &atoms, const string &intrinsic, long axis) {
  const PositionRanges &ranges = position_ranges.at(intrinsic);
  const Interval range = axis == x_axis ? ranges.along_x : ranges.along_others;
  return Polynomial::of_atom(atoms.position(intrinsic + "(" + to_string(axis) + ")", range));
}

Polynomial position_without_axis(Atoms &atoms, const string &intrinsic) {
  return Polynomial::of_atom(atoms.position(intrinsic + "()", position_ranges.at(intrinsic).along_x));
}
