struct Pair {
  void *elements;
  void *bounds;
};

__device__ void store_pair(Pair pair, Pair *into) {
  *into = pair;
}
