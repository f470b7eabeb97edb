// What the two Direct3D versions share.
#pragma once

#include "prelude.hpp"

namespace bridge {

// Owns one reference to a COM object.
template <class T>
class Com {
public:
    Com() = default;
    explicit Com(T* shared) : pointer_(shared) { pointer_->AddRef(); }
    Com(const Com&) = delete;
    ~Com() {
        if (pointer_) pointer_->Release();
    }

    T* get() const { return pointer_; }
    T* operator->() const { return pointer_; }
    T** put() { return &pointer_; }

private:
    T* pointer_ = nullptr;
};

// The last two arguments of a call that creates an object.
#define INTO(com) __uuidof((com).get()), reinterpret_cast<void**>((com).put())

inline LUID first_adapter() {
    Com<IDXGIFactory1> factory;
    Com<IDXGIAdapter> adapter;
    DXGI_ADAPTER_DESC desc;
    CHECK(CreateDXGIFactory1(INTO(factory)));
    CHECK(factory->EnumAdapters(0, adapter.put()));
    CHECK(adapter->GetDesc(&desc));
    return desc.AdapterLuid;
}

}  // namespace bridge
