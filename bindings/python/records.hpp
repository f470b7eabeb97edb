#pragma once

#include <tuple>
#include <vector>

#include "casters.hpp"

/// Binds the library's structs and enumerations by their own names.
namespace vergence::python {

template <class T, class Member>
struct Field {
    Field(const char* field_name, Member T::* field) : name(field_name), member(field) {}

    const char* name;
    Member T::* member;
};

// `VERGENCE_EACH(f, T, a, b)` is `f(T, a), f(T, b)`, for up to 64 names.
#define VERGENCE_EACH(f, T, ...) VERGENCE_SCAN3(VERGENCE_EACH_STEP(f, T, __VA_ARGS__))
#define VERGENCE_EACH_STEP(f, T, first, ...) \
    f(T, first) __VA_OPT__(, VERGENCE_EACH_AGAIN VERGENCE_CALL(f, T, __VA_ARGS__))
#define VERGENCE_EACH_AGAIN() VERGENCE_EACH_STEP
#define VERGENCE_CALL ()
#define VERGENCE_SCAN3(...) VERGENCE_SCAN2(VERGENCE_SCAN2(VERGENCE_SCAN2(VERGENCE_SCAN2(__VA_ARGS__))))
#define VERGENCE_SCAN2(...) VERGENCE_SCAN1(VERGENCE_SCAN1(VERGENCE_SCAN1(VERGENCE_SCAN1(__VA_ARGS__))))
#define VERGENCE_SCAN1(...) VERGENCE_SCAN(VERGENCE_SCAN(VERGENCE_SCAN(VERGENCE_SCAN(__VA_ARGS__))))
#define VERGENCE_SCAN(...) __VA_ARGS__

#define VERGENCE_FIELD(T, name) Field(#name, &T::name)
#define VERGENCE_ENUMERATOR(T, name) std::pair(#name, T::name)

#define FIELDS(T, ...) std::tuple(VERGENCE_EACH(VERGENCE_FIELD, T, __VA_ARGS__))

/// A struct that Python makes, from keyword or positional arguments, and changes.
#define RECORD(scope, T, doc, ...) bind_record(scope, #T, doc, FIELDS(T, __VA_ARGS__))

/// One that only the library makes.
#define REPORT(scope, T, doc, ...) bind_report(scope, #T, doc, FIELDS(T, __VA_ARGS__))

#define ENUMERATION(scope, T, doc, ...) \
    bind_enumeration<T>(scope, #T, doc, {VERGENCE_EACH(VERGENCE_ENUMERATOR, T, __VA_ARGS__)})

/// What follows the last `::`.
const char* unqualified(const char* name);

/// Gives a class a `__repr__` that shows these attributes.
void add_repr(nb::handle type, std::vector<const char*> attributes);

/// Sets the attributes of `options` that `changes` names.
void set_attributes(nb::handle options, const nb::kwargs& changes);

/// A copy of `current`, or else of `given`, with `changes`.
template <class T>
T changed(const T& current, const std::optional<T>& given, const nb::kwargs& changes) {
    const nb::object copy = nb::cast(given.value_or(current), nb::rv_policy::move);
    set_attributes(copy, changes);
    return nb::cast<T>(copy);
}

template <class T>
void bind_enumeration(nb::handle scope, const char* name, const char* doc,
                      std::initializer_list<std::pair<const char*, T>> enumerators) {
    nb::enum_<T> type(scope, unqualified(name), doc);
    for (const auto& [its_name, value] : enumerators) type.value(its_name, value);
}

/// What is in a container is copied, since that may move it. All else refers to its object.
template <class Member>
constexpr nb::rv_policy policy_for() {
    if (std::is_pointer_v<Member>) return nb::rv_policy::reference;
    return requires(Member member) { member.begin(); } || requires(Member member) {
        member.has_value();
    } ? nb::rv_policy::copy : nb::rv_policy::reference_internal;
}

template <class T>
void add_basics(nb::class_<T>& type, std::vector<const char*> fields) {
    add_repr(type, std::move(fields));
    type.def("__copy__", [](const T& self) { return self; });
    type.def("__deepcopy__", [](const T& self, nb::handle) { return self; });
    if constexpr (std::equality_comparable<T>) {
        type.def(
            "__eq__",
            [](const T& self, nb::handle other) {
                return nb::isinstance<T>(other) && self == nb::cast<const T&>(other);
            },
            "other"_a.none(), nb::sig("def __eq__(self, other: object, /) -> bool"));
    }
}

template <class T, class... Members>
nb::class_<T> bind_report(nb::handle scope, const char* name, const char* doc,
                          const std::tuple<Field<T, Members>...>& fields) {
    nb::class_<T> type(scope, unqualified(name), doc);
    std::apply(
        [&](const Field<T, Members>&... each) {
            add_basics(type, {each.name...});
            (type.def_ro(each.name, each.member, policy_for<Members>()), ...);
        },
        fields);
    return type;
}

template <class T, class Member>
void add_field(nb::class_<T>& type, const Field<T, Member>& field) {
    if constexpr (requires(Member member) { member.has_value(); }) {
        type.def_rw(field.name, field.member, policy_for<Member>(), nb::for_setter(nb::arg("value").none()));
    } else {
        type.def_rw(field.name, field.member, policy_for<Member>());
    }
}

/// Defines a method whose last arguments are the fields of an options struct, with its defaults. `function` takes
/// the `Leading` arguments and that struct.
template <class... Leading, class Class, class Function, class T, class... Members, class... Extra>
void def_with_fields(Class& type, const char* name, const std::tuple<Field<T, Members>...>& fields, Function function,
                     const Extra&... extra) {
    const T defaults{};
    std::apply(
        [&](const Field<T, Members>&... each) {
            type.def(
                name,
                [=](Leading... leading, Members... values) {
                    T options{};
                    ((options.*each.member = std::move(values)), ...);
                    return function(std::forward<Leading>(leading)..., std::move(options));
                },
                extra..., (nb::arg(each.name) = nb::cast(defaults.*each.member, nb::rv_policy::copy))...);
        },
        fields);
}

/// The second half of `bind_record`, for a struct whose own enumeration must be bound in between.
template <class T, class... Members>
void add_fields(nb::class_<T>& type, const std::tuple<Field<T, Members>...>& fields) {
    std::apply(
        [&](const Field<T, Members>&... each) {
            add_basics(type, {each.name...});
            (add_field(type, each), ...);
        },
        fields);
    def_with_fields<T*>(type, "__init__", fields, [](T* self, T&& value) { new (self) T(std::move(value)); });
}

template <class T, class... Members>
nb::class_<T> bind_record(nb::handle scope, const char* name, const char* doc,
                          const std::tuple<Field<T, Members>...>& fields) {
    nb::class_<T> type(scope, unqualified(name), doc);
    add_fields(type, fields);
    return type;
}

}  // namespace vergence::python
