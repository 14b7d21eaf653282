// ---- Which function of CUDA C a name means ----
// If there is only one, it is that, whatever it has. Of several, it is the one with exactly Ada's parameters,
// or with as few changes of `const` as will do. That also chooses the instance of a template. If none has
// them, other spellings of them are tried in the same way.
//
// A "chooser" is a struct whose function `of` takes the name's address, and has its Profile as the result.

// Each pointer doubles the profiles to try.
constexpr int most_varied_pointers = 8;

// An argument of Rank<0> prefers the overload with the lowest number, which is its nearest base class.
template <int Number>
struct Rank : Rank<Number + 1> {};

template <>
struct Rank<most_varied_pointers> {};

// A chooser. C++ deduces its types only from a name that has no overloads, and is no template.
struct TheOnlyOne {
  template <class Result, class... Parameters>
  static MEMBER Profile<Result, Parameters...> of(Result (*)(Parameters...), Rank<0>);
};

// ---- With and without `const` ----

template <class Given>
struct OtherConstness {
  static constexpr bool exists = false;
  using Type = Given;
};

template <class Other>
struct HasOtherConstness {
  static constexpr bool exists = true;
  using Type = Other;
};

template <class Target>
struct OtherConstness<Target *> : HasOtherConstness<const Target *> {};

template <class Target>
struct OtherConstness<const Target *> : HasOtherConstness<Target *> {};

template <class Target>
struct OtherConstness<Target &> : HasOtherConstness<const Target &> {};

template <class Target>
struct OtherConstness<const Target &> : HasOtherConstness<Target &> {};

// A chooser, with an `of` for each way to change the `const` of the parameters. It is built a parameter at a
// time. `Chosen` is the profile so far, and `Rest` are the parameters that it still lacks. Of those in
// `Chosen`, `Pointers` could be changed and `Changes` were.
template <class Chosen, int Pointers, int Changes, class... Rest>
struct Candidates;

// With no parameter left, it accepts that profile: with Ada's result, or else with any.
template <class Result, class... Parameters, int Pointers, int Changes>
struct Candidates<Profile<Result, Parameters...>, Pointers, Changes> {
  static MEMBER Profile<Result, Parameters...> of(Result (*)(Parameters...), Rank<Changes>);

  template <class OtherResult>
  static MEMBER Profile<OtherResult, Parameters...> of(OtherResult (*)(Parameters...), Rank<Changes>);
};

template <class Left, class Right>
struct BothCandidates : Left, Right {
  using Left::of;
  using Right::of;
};

// The candidates once `Next` has joined the profile: in both of its forms, if it has two.
template <class Chosen, int Pointers, int Changes, class Next, class... Rest>
struct AfterParameter;

template <class Result, class... Parameters, int Pointers, int Changes, class Next, class... Rest>
struct AfterParameter<Profile<Result, Parameters...>, Pointers, Changes, Next, Rest...> {
  using AsGiven = Profile<Result, Parameters..., Next>;
  using Changed = Profile<Result, Parameters..., typename OtherConstness<Next>::Type>;

  using InOneForm = Candidates<AsGiven, Pointers, Changes, Rest...>;
  using InBothForms = BothCandidates<Candidates<AsGiven, Pointers + 1, Changes, Rest...>,
                                     Candidates<Changed, Pointers + 1, Changes + 1, Rest...>>;

  static constexpr bool is_varied = OtherConstness<Next>::exists && Pointers < most_varied_pointers;
  using Type = Either<is_varied, InBothForms, InOneForm>;
};

template <class Result, class... Parameters, int Pointers, int Changes, class Next, class... Rest>
struct Candidates<Profile<Result, Parameters...>, Pointers, Changes, Next, Rest...>
    : AfterParameter<Profile<Result, Parameters...>, Pointers, Changes, Next, Rest...>::Type {};

// ---- Other spellings ----

// int64_t and size_t are made of `long`.
template <class Given>
struct WithLong {
  using Type = Given;
};

template <>
struct WithLong<i64> {
  using Type = long;
};

template <>
struct WithLong<u64> {
  using Type = unsigned long;
};

template <class Given>
struct WithLong<const Given> {
  using Type = const typename WithLong<Given>::Type;
};

template <class Pointee>
struct WithLong<Pointee *> {
  using Type = typename WithLong<Pointee>::Type *;
};

// A reference in place of a pointer. A pointer to void has no such form: the second template applies only
// where a function could take a `Pointee &`.
template <class Given, class = void>
struct AsReference {
  using Type = Given;
};

template <class Pointee>
struct AsReference<Pointee *, decltype(void((void (*)(Pointee &)) nullptr))> {
  using Type = Pointee &;
};

// ---- Choosing ----
// `lookup` takes a pointer to a chooser and calls its `of`. It cannot be called if that would not compile.

// The second template applies where that call compiles.
template <class Lookup, class Chooser, class = void>
struct Finds {
  static constexpr bool is_so = false;
};

template <class Lookup, class Chooser>
struct Finds<Lookup, Chooser, decltype(void((*(Lookup *)nullptr)((Chooser *)nullptr)))> {
  static constexpr bool is_so = true;
};

// The choosers after the first that finds one are not instantiated, which would take seconds.
template <class Chooser, class... Others, class Lookup>
MEMBER auto first_found(Lookup lookup) {
  if constexpr (Finds<Lookup, Chooser>::is_so) {
    return lookup((Chooser *)nullptr);
  } else if constexpr (sizeof...(Others) > 0) {
    return first_found<Others...>(lookup);
  } else {
    using FitsNothing = void (*)();
    return Profile<void, FitsNothing>();
  }
}

template <class Result, class... Parameters>
using ChooserOf = Candidates<Profile<Result>, /*Pointers=*/0, /*Changes=*/0, Parameters...>;

template <class Result, class... Parameters, class Lookup>
MEMBER auto chosen_profile(Profile<Result, Parameters...>, Lookup lookup) {
  using AsInAda = ChooserOf<Result, Parameters...>;
  using Long = ChooserOf<Result, typename WithLong<Parameters>::Type...>;
  using References = ChooserOf<Result, typename AsReference<Parameters>::Type...>;
  using LongReferences =
      ChooserOf<Result, typename AsReference<typename WithLong<Parameters>::Type>::Type...>;
  return first_found<TheOnlyOne, AsInAda, Long, References, LongReferences>(lookup);
}
