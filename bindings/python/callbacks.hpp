#pragma once

#include <string>
#include <vector>

#include <vergence/subscription.hpp>

#include "casters.hpp"
#include "threads.hpp"

namespace vergence::python {

/// A Python function, as the library holds it. It owns no reference, so any thread may copy or destroy it, and it
/// keeps nothing from the garbage collector. Once its `Callbacks` has gone, calling it does nothing.
class Callback {
public:
    /// From any thread. What the function raises is thrown.
    template <class Returned = void, class... Arguments>
    Returned call(const Arguments&... arguments) const {
        if (Py_IsInitialized() == 0) return Returned();
        const WithGil held;
        const nb::object answer = call_with(nb::make_tuple<nb::rv_policy::copy>(arguments...));
        if constexpr (!std::is_void_v<Returned>) {
            Returned converted{};
            if (answer && !nb::try_cast(answer, converted)) refuse(answer);
            return converted;
        }
    }

private:
    friend class Callbacks;

    nb::object call_with(const nb::tuple& arguments) const;
    [[noreturn]] static void refuse(nb::handle answer);

    std::shared_ptr<nb::handle> function_;
};

/// Owns the references of an object's callbacks, where the garbage collector sees them. Use it with the GIL.
class Callbacks {
public:
    Callbacks() = default;
    Callbacks(Callbacks&&) = default;
    Callbacks& operator=(Callbacks&&) = delete;
    ~Callbacks() { clear(); }

    /// Those that nothing calls any more are let go at the next `hold`.
    Callback hold(nb::handle function);
    void clear();
    int traverse(visitproc visit, void* arg) const;

private:
    std::vector<std::shared_ptr<nb::handle>> functions_;
};

/// For a class that has a member `callbacks`.
template <class T>
nb::type_slots collected() {
    constexpr traverseproc traverse = [](PyObject* self, visitproc visit, void* arg) {
        Py_VISIT(Py_TYPE(self));
        return nb::inst_ready(self) ? nb::inst_ptr<T>(self)->callbacks.traverse(visit, arg) : 0;
    };
    constexpr inquiry clear = [](PyObject* self) {
        if (nb::inst_ready(self)) nb::inst_ptr<T>(self)->callbacks.clear();
        return 0;
    };
    static const std::array<PyType_Slot, 3> slots{
        {{Py_tp_traverse, reinterpret_cast<void*>(traverse)}, {Py_tp_clear, reinterpret_cast<void*>(clear)}, {}}};
    return nb::type_slots(slots.data());
}

/// For the stubs: `Function<void(Event)>` is a `Callable[[Event], None]`.
template <class Signature>
using Function = nb::typed<nb::callable, Signature>;

/// What Python knows as a `Subscription`.
class Listening {
public:
    Listening() = default;
    Listening(Listening&& other) noexcept;
    Listening& operator=(Listening&&) = delete;
    ~Listening();

    /// `subscribe` takes a C++ handler of an `Event`.
    template <class Event, class Subscribe>
    static Listening to(const nb::callable& handler, Subscribe subscribe) {
        Listening listening;
        listening.subscription =
            subscribe([callback = listening.callbacks.hold(handler)](Event event) { callback.call(event); });
        return listening;
    }

    void reset();

    Subscription subscription;
    Callbacks callbacks;

private:
    std::optional<std::uint64_t> made_in_turn_ = Turn::count();
};

void bind_subscription(nb::module_& module);

}  // namespace vergence::python
