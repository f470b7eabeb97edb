#pragma once

#include <array>
#include <type_traits>

#include "openvr/mock/parts.hpp"

// The tables of C functions that stand for the mock's objects. Their order is that of the classes in openvr.h.
namespace steamvr {

template <class Interface>
inline Interface* object_of = nullptr;

template <auto method>
struct Forwarder;

template <class Interface, class Returned, class... Parameters, Returned (Interface::*method)(Parameters...)>
struct Forwarder<method> {
    static Returned call(Parameters... arguments) { return (object_of<Interface>->*method)(arguments...); }
};

template <class Interface, auto... methods>
void* table_of(std::type_identity_t<Interface>* object) {
    if (object_of<Interface> == nullptr) object_of<Interface> = object;
    static std::array table{reinterpret_cast<void*>(&Forwarder<methods>::call)...};
    return static_cast<void*>(table.data());
}

}  // namespace steamvr
