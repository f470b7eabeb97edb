#include "callbacks.hpp"

#include <utility>

namespace vergence::python {

nb::object Callback::call_with(const nb::tuple& arguments) const {
    const nb::object function = nb::borrow(*function_);
    if (!function) return {};
    const nb::error_scope pending;  // A destructor may log while an exception is on its way.
    PyObject* answer = nullptr;
    stay_if_ended([&] { answer = PyObject_Call(function.ptr(), arguments.ptr(), nullptr); });
    if (answer == nullptr) throw nb::python_error();
    return nb::steal(answer);
}

void Callback::refuse(nb::handle answer) {
    throw nb::type_error(
        ("a callback returned " + std::string(nb::repr(answer).c_str()) + ", which is of the wrong type").c_str());
}

Callback Callbacks::hold(nb::handle function) {
    std::vector<nb::object> unused;  // Letting go may run any code, so the list is whole again first.
    std::erase_if(functions_, [&](const auto& held) {
        if (held.use_count() == 1) unused.push_back(nb::steal(*held));
        return held.use_count() == 1;
    });
    Callback callback;
    callback.function_ = functions_.emplace_back(std::make_shared<nb::handle>(function.inc_ref()));
    return callback;
}

void Callbacks::clear() {
    for (const auto& held : std::exchange(functions_, {})) std::exchange(*held, {}).dec_ref();
}

int Callbacks::traverse(visitproc visit, void* arg) const {
    for (const auto& held : functions_) Py_VISIT(held->ptr());
    return 0;
}

Listening::Listening(Listening&& other) noexcept
    : subscription(std::move(other.subscription)),
      callbacks(std::move(other.callbacks)),
      made_in_turn_(std::exchange(other.made_in_turn_, std::nullopt)) {}

Listening::~Listening() {
    if (made_in_turn_ != Turn::count()) return;
    const nb::error_scope pending;
    if (PyErr_WarnEx(PyExc_RuntimeWarning,
                     "a Subscription ended at once; keep it in a variable for as long as it is wanted", 1) < 0)
        PyErr_WriteUnraisable(nullptr);
}

void Listening::reset() {
    made_in_turn_.reset();
    subscription.reset();
    callbacks.clear();
}

void bind_subscription(nb::module_& module) {
    nb::class_<Listening>(module, "Subscription", "Keeps a handler subscribed for as long as it lives.",
                          collected<Listening>())
        .def("reset", &Listening::reset, "Ends it now.")
        .def(
            "__enter__", [](Listening& self) -> Listening& { return self; }, nb::rv_policy::none)
        .def("__exit__", [](Listening& self, const nb::args&) { self.reset(); });
}

}  // namespace vergence::python
