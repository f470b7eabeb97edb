#include <algorithm>
#include <cstdlib>
#include <new>

#include "gltf/allocation_cap.hpp"

namespace {

void* take(std::size_t size) noexcept {
    return viewer::gltf::AllocationCap::take(size) ? std::malloc(std::max<std::size_t>(size, 1)) : nullptr;
}

void* take_or_throw(std::size_t size) {
    void* block = take(size);
    if (block == nullptr) throw std::bad_alloc();
    return block;
}

}  // namespace

// Every form is replaced, since those of a sanitizer do not call one another as the standard ones do.
void* operator new(std::size_t size) { return take_or_throw(size); }
void* operator new[](std::size_t size) { return take_or_throw(size); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return take(size); }
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return take(size); }
void operator delete(void* block) noexcept { std::free(block); }
void operator delete[](void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }
void operator delete[](void* block, std::size_t /*size*/) noexcept { std::free(block); }
void operator delete(void* block, const std::nothrow_t& /*tag*/) noexcept { std::free(block); }
void operator delete[](void* block, const std::nothrow_t& /*tag*/) noexcept { std::free(block); }
