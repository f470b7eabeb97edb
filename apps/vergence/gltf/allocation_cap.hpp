#pragma once

#include <cstdint>

namespace viewer::gltf {

/// Limits the bytes that this thread may allocate while it lasts. It is for Draco, which allocates by counts from deep
/// in its stream, and takes no allocator. It holds only in a program that links capped_new.cpp.
class AllocationCap {
public:
    explicit AllocationCap(std::uint64_t bytes) { allowance = bytes; }
    AllocationCap(const AllocationCap&) = delete;
    AllocationCap& operator=(const AllocationCap&) = delete;
    ~AllocationCap() { allowance = no_cap; }

    /// False if so many bytes are not left.
    static bool take(std::uint64_t bytes) {
        if (bytes > allowance) return false;
        if (allowance != no_cap) allowance -= bytes;
        return true;
    }

private:
    static constexpr std::uint64_t no_cap = UINT64_MAX;
    static inline thread_local std::uint64_t allowance = no_cap;
};

}  // namespace viewer::gltf
