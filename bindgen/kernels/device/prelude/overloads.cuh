// ---- Which function of CUDA C a name means ----
// If there is only one, it is that, whatever it has. Of several, it is the one with exactly Ada's parameters,
// or with as few changes of `const` as will do. That also chooses the instance of a template. If none has
// them, other spellings of them are tried in the same way.
//
// A "chooser" is a struct whose function `of` takes the name's address, and has its Profile as the result.

// Each pointer doubles the profiles to try.
constexpr int most_varied_pointers = 8;

// An argument of Rank<0> prefers the overload with the lowest number.
template <int Number>
struct Rank : Rank<Number + 1> {};

template <>
struct Rank<most_varied_pointers> {};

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

// A chooser. `Chosen` is the profile so far, and `Rest` are the parameters that it still lacks.
template <class Chosen, int Pointers, int Changes, class... Rest>
struct Candidates;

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

template <class Result, class... Parameters, int Pointers, int Changes, class Next, class... Rest>
struct Candidates<Profile<Result, Parameters...>, Pointers, Changes, Next, Rest...>
    : Either<(OtherConstness<Next>::exists && Pointers < most_varied_pointers),
             BothCandidates<Candidates<Profile<Result, Parameters..., Next>, Pointers + 1, Changes, Rest...>,
                            Candidates<Profile<Result, Parameters..., typename OtherConstness<Next>::Type>,
                                       Pointers + 1, Changes + 1, Rest...>>,
             Candidates<Profile<Result, Parameters..., Next>, Pointers, Changes, Rest...>> {};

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

// A pointer to void has no such form.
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
using ChooserOf = Candidates<Profile<Result>, 0, 0, Parameters...>;

template <class Result, class... Parameters, class Lookup>
MEMBER auto chosen_profile(Profile<Result, Parameters...>, Lookup lookup) {
  using AsInAda = ChooserOf<Result, Parameters...>;
  using Long = ChooserOf<Result, typename WithLong<Parameters>::Type...>;
  using References = ChooserOf<Result, typename AsReference<Parameters>::Type...>;
  using LongReferences =
      ChooserOf<Result, typename AsReference<typename WithLong<Parameters>::Type>::Type...>;
  return first_found<TheOnlyOne, AsInAda, Long, References, LongReferences>(lookup);
}
