// ---- Imported functions of CUDA C ----
// An import fits if each of its types is of the same kind and size as the function's. What a pointer points
// to must fit too, unless one side does not say. A System.Address serves for any pointer. See ../imports.py.

// Unlike INLINE, it stays defined after the project's own files.
#if ON_GPU
#define BINDGEN_INLINE static __device__ __forceinline__
#else
#define BINDGEN_INLINE static inline
#endif

enum class Kind { nothing, integer, real, record, pointer };

template <class Type>
struct Form {
  static constexpr Kind kind = __is_class(Type) || __is_union(Type) ? Kind::record : Kind::integer;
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

template <class Type>
struct Form<Type *__restrict__> : Form<Type *> {};

template <class Type>
struct Form<Type &> : Form<Type *> {};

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
    return Form<InAda>::kind == Kind::integer && Form<InAda>::size == sizeof(ptr);
  } else if constexpr (Form<typename Form<InAda>::Pointee>::kind == Kind::nothing) {
    return true;
  } else {
    using Element = typename ElementOf<typename Form<InC>::Pointee>::Element;
    return Form<Element>::kind == Kind::nothing || fits<typename Form<InAda>::Pointee, Element>();
  }
}

// The value with its bits as they are, as a call in machine code would pass it.
template <class To>
struct Passing {
  template <class From>
  static MEMBER To of(From value) {
    if constexpr (Form<To>::kind == Kind::record) {
      Bytes<sizeof(To), alignof(To)> bytes = {};
      COPY_BYTES(&bytes, &value, sizeof bytes < sizeof value ? sizeof bytes : sizeof value);
      return *(To *)&bytes;
    } else if constexpr (Form<To>::kind == Kind::real) {
      return value;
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

template <class Result, class... Parameters>
struct Profile {
  // Of a name with several functions, the one with exactly these parameters. Else the only one, whatever it
  // has. The first form also chooses the instance of a template.
  static MEMBER Profile of(Result (*)(Parameters...), int);

  template <class OtherResult>
  static MEMBER Profile<OtherResult, Parameters...> of(OtherResult (*)(Parameters...), int);

  template <class OtherResult, class... Others>
  static MEMBER Profile<OtherResult, Others...> of(OtherResult (*)(Others...), long);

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

  template <class AdaResult, class Function, class... InAda>
  static MEMBER AdaResult call(Function function, InAda... arguments) {
    if constexpr (Form<AdaResult>::kind == Kind::nothing) {
      function(Passing<Parameters>::of(arguments)...);
    } else {
      return Passing<AdaResult>::of(function(Passing<Parameters>::of(arguments)...));
    }
  }
};
