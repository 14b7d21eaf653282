// ---- Imported functions of CUDA C ----
// An import fits if each of its types is of the same kind and size as the function's. What a pointer points
// to must fit too, unless one side does not say. A System.Address serves for any pointer. See ../imports.py.

// Unlike INLINE and MEMBER, these stay defined after the project's own files.
#if ON_GPU
#define BINDGEN_INLINE static __device__ __forceinline__
#define BINDGEN_MEMBER __device__ __forceinline__
#else
#define BINDGEN_INLINE static inline
#define BINDGEN_MEMBER
#endif

// No type of Ada's is `foreign`, so nothing fits that.
enum class Kind { nothing, integer, real, record, pointer, foreign };

// Only integers and plain enumerations have a remainder. A long double, for one, has not. The second template
// applies where `Type() % 2` compiles, and the first everywhere else.
template <class Type, class = void>
struct KindOfScalar {
  static constexpr Kind kind = __is_enum(Type) ? Kind::integer : Kind::foreign;
};

template <class Type>
struct KindOfScalar<Type, decltype(void(Type() % 2))> {
  static constexpr Kind kind = Kind::integer;
};

// What a call sees of a type: its kind and size, and for a pointer what it points to.
template <class Type>
struct Form {
  static constexpr bool is_record = __is_class(Type) || __is_union(Type);
  static constexpr Kind kind = is_record ? Kind::record : KindOfScalar<Type>::kind;
  static constexpr long size = sizeof(Type);
};

template <Kind Of, long Size>
struct FixedForm {
  static constexpr Kind kind = Of;
  static constexpr long size = Size;
};

template <>
struct Form<void> : FixedForm<Kind::nothing, 0> {};

template <>
struct Form<f32> : FixedForm<Kind::real, 4> {};

template <>
struct Form<f64> : FixedForm<Kind::real, 8> {};

// CUDA C has no type like Long_Long_Float. No other has a size of 10 bytes.
struct f80;

template <>
struct Form<f80> : FixedForm<Kind::real, 10> {};

template <long Size, int Alignment>
struct Form<Bytes<Size, Alignment>> : FixedForm<Kind::record, Size> {};

template <class Type>
struct Form<const Type> : Form<Type> {};

template <class Type>
struct Form<volatile Type> : Form<Type> {};

template <class Type>
struct Form<const volatile Type> : Form<Type> {};

template <class Type>
struct Form<Type *> : FixedForm<Kind::pointer, 8> {
  using Pointee = Type;
};

// Ada's subprograms take one more parameter than they show, so nothing of Ada's fits a pointer to a function.
template <class Result, class... Parameters>
struct Form<Result (*)(Parameters...)> : FixedForm<Kind::foreign, 8> {};

template <class Type>
struct Form<Type *__restrict__> : Form<Type *> {};

template <class Type>
struct Form<Type &> : Form<Type *> {};

// The scalar or struct that an array of any dimensions is made of. Any other type is its own element.
template <class Type>
struct ElementOf {
  using Element = Type;
};

template <class Type, unsigned long Count>
struct ElementOf<Type[Count]> : ElementOf<Type> {};

template <class InAda, class InC>
MEMBER constexpr bool fits() {
  if constexpr (Form<InC>::kind != Kind::pointer) {
    return Form<InAda>::kind == Form<InC>::kind && Form<InAda>::size == Form<InC>::size;
  } else if constexpr (Form<InAda>::kind != Kind::pointer) {
    // A System.Address is such an integer.
    return Form<InAda>::kind == Kind::integer && Form<InAda>::size == sizeof(ptr);
  } else if constexpr (Form<typename Form<InAda>::Pointee>::kind == Kind::nothing) {
    // Ada does not say what it points to.
    return true;
  } else {
    using Element = typename ElementOf<typename Form<InC>::Pointee>::Element;
    return Form<Element>::kind == Kind::nothing || fits<typename Form<InAda>::Pointee, Element>();
  }
}

// CUDA C reads a struct in as large pieces as its alignment allows, and a GPU faults on a misaligned one.
template <class InAda, class InC>
MEMBER constexpr bool is_aligned() {
  if constexpr (Form<InAda>::kind == Kind::pointer && Form<InC>::kind == Kind::pointer) {
    using Record = typename Form<InAda>::Pointee;
    if constexpr (Form<Record>::kind == Kind::record) {
      using Element = typename ElementOf<typename Form<InC>::Pointee>::Element;
      if constexpr (Form<Element>::kind == Kind::record) {
        return alignof(Record) >= alignof(Element);
      }
    }
  }
  return true;
}

// The value with its bits as they are, as a call in machine code would pass it.
template <class To>
struct Passing {
  template <class From>
  static MEMBER To of(From value) {
    if constexpr (Form<To>::kind == Kind::record) {
      Bytes<sizeof(To), alignof(To)> bytes = {};
      constexpr auto common_size = sizeof bytes < sizeof value ? sizeof bytes : sizeof value;
      COPY_BYTES(&bytes, &value, common_size);
      return *(To *)&bytes;
    } else if constexpr (Form<To>::kind == Form<From>::kind) {
      return (To)value;
    } else {
      return (To)u64(value);
    }
  }
};

template <class To>
struct Passing<To &> {
  template <class From>
  static MEMBER To &of(From address) {
    return *(To *)u64(address);
  }
};

// To Ada, a result that is a reference is an address.
template <class Result>
struct Returning {
  static MEMBER Result of(Result value) {
    return value;
  }
};

template <class Referred>
struct Returning<Referred &> {
  static MEMBER Referred *of(Referred &value) {
    return __builtin_addressof(value);
  }
};

// The types of a function. Its members are called on that of CUDA C, and are given Ada's.
template <class Result, class... Parameters>
struct Profile {
  // A procedure may leave a result unused.
  template <class AdaResult, class... InAda>
  static MEMBER constexpr bool is_fit_for(Profile<AdaResult, InAda...>) {
    if constexpr (sizeof...(InAda) != sizeof...(Parameters)) {
      return false;
    } else {
      const bool has_fit_result = Form<AdaResult>::kind == Kind::nothing || fits<AdaResult, Result>();
      return has_fit_result && (fits<InAda, Parameters>() && ...);
    }
  }

  // A profile that does not fit has an error of its own.
  template <class AdaResult, class... InAda>
  static MEMBER constexpr bool is_aligned_for(Profile<AdaResult, InAda...>) {
    if constexpr (is_fit_for(Profile<AdaResult, InAda...>())) {
      return (is_aligned<InAda, Parameters>() && ...);
    } else {
      return true;
    }
  }

  template <class AdaResult, class Function, class... InAda>
  static MEMBER AdaResult call(Function function, InAda... arguments) {
    if constexpr (Form<AdaResult>::kind == Kind::nothing) {
      function(Passing<Parameters>::of(arguments)...);
    } else {
      return Passing<AdaResult>::of(Returning<Result>::of(function(Passing<Parameters>::of(arguments)...)));
    }
  }
};
