#include "support/allocations.hpp"

#include <cstdlib>
#include <new>

#include <gtest/gtest.h>

namespace test {
namespace {

void* volatile block = nullptr;  // Or the compiler could leave an allocation out.

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define EXPECT_COUNTED(allocate, release)           \
    do {                                            \
        const std::uint64_t before = allocations(); \
        block = allocate;                           \
        EXPECT_EQ(allocations(), before + 1);       \
        release;                                    \
    } while (false)

TEST(AllocationCounter, SeesEveryFormOfNew) {
    constexpr std::align_val_t wide{64};
    EXPECT_COUNTED(operator new(64), operator delete(block));
    EXPECT_COUNTED(operator new[](64), operator delete[](block));
    EXPECT_COUNTED(operator new(64, std::nothrow), operator delete(block));
    EXPECT_COUNTED(operator new[](64, std::nothrow), operator delete[](block));
    EXPECT_COUNTED(operator new(64, wide), operator delete(block, wide));
    EXPECT_COUNTED(operator new[](64, wide), operator delete[](block, wide));
    EXPECT_COUNTED(operator new(64, wide, std::nothrow), operator delete(block, wide));
    EXPECT_COUNTED(operator new[](64, wide, std::nothrow), operator delete[](block, wide));
}

TEST(AllocationCounter, SeesEveryFormOfMalloc) {
    void* other = nullptr;
    EXPECT_COUNTED(std::malloc(64), std::free(block));
    EXPECT_COUNTED(std::calloc(1, 64), std::free(block));
    EXPECT_COUNTED(std::realloc(other, 64), std::free(block));
    EXPECT_COUNTED(std::aligned_alloc(64, 64), std::free(block));
    EXPECT_COUNTED(posix_memalign(&other, 64, 64) == 0 ? other : nullptr, std::free(block));
}

}  // namespace
}  // namespace test
