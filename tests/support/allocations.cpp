#include "support/allocations.hpp"

#include <atomic>
#include <cstddef>
#include <new>

#ifdef _WIN32
#include <windows.h>

// MinGW allocates a thread_local with malloc, under a lock. So only the thread that last asked is counted.
namespace {

std::atomic<DWORD> counted_thread = 0;
std::atomic<std::uint64_t> count = 0;

void note_allocation() { count += GetCurrentThreadId() == counted_thread ? 1 : 0; }

}  // namespace

std::uint64_t test::allocations() {
    counted_thread = GetCurrentThreadId();
    return count;
}
#else
namespace {

thread_local std::uint64_t count = 0;

void note_allocation() { ++count; }

}  // namespace

std::uint64_t test::allocations() { return count; }
#endif

// The linker sends the program's own calls of these functions here. Drivers' calls are not ours to count.
// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses)
#define COUNT(symbol, Result, parameters, arguments) \
    extern "C" Result __real_##symbol parameters;    \
    extern "C" Result __wrap_##symbol parameters {   \
        note_allocation();                           \
        return __real_##symbol arguments;            \
    }

using Size = std::size_t;
using Alignment = std::align_val_t;
using Nothrow = const std::nothrow_t&;

// `operator new` and `operator new[]`. CMakeLists.txt reads these lines.
#ifdef _WIN32
COUNT(_Znwy, void*, (Size size), (size))
COUNT(_Znay, void*, (Size size), (size))
#else
COUNT(_Znwm, void*, (Size size), (size))
COUNT(_Znam, void*, (Size size), (size))
COUNT(_ZnwmRKSt9nothrow_t, void*, (Size size, Nothrow tag), (size, tag))
COUNT(_ZnamRKSt9nothrow_t, void*, (Size size, Nothrow tag), (size, tag))
COUNT(_ZnwmSt11align_val_t, void*, (Size size, Alignment to), (size, to))
COUNT(_ZnamSt11align_val_t, void*, (Size size, Alignment to), (size, to))
COUNT(_ZnwmSt11align_val_tRKSt9nothrow_t, void*, (Size size, Alignment to, Nothrow tag), (size, to, tag))
COUNT(_ZnamSt11align_val_tRKSt9nothrow_t, void*, (Size size, Alignment to, Nothrow tag), (size, to, tag))

COUNT(aligned_alloc, void*, (Size to, Size size), (to, size))
COUNT(posix_memalign, int, (void** block, Size to, Size size), (block, to, size))
#endif

COUNT(malloc, void*, (Size size), (size))
COUNT(calloc, void*, (Size items, Size size), (items, size))
COUNT(realloc, void*, (void* block, Size size), (block, size))
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)
