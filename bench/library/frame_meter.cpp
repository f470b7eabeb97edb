// Preloaded into an OpenXR program, this measures its frames. After 400 it writes one line to the file that
// FRAME_METER_OUTPUT names, and ends the program:
//
//   the frame thread's median CPU time outside OpenXR calls, in µs | allocations in all frames | frames |
//   layers in the last | peak memory in KiB | that thread's median with the calls, in µs | the process's mean, in ms
//
// With FRAME_METER_WHOLE set it reads the clock only once a frame, which spoils the first figure and leaves the sixth
// free of the meter's own time.
//
// Allocations are those of the program and the C and C++ libraries. A driver's own calls of malloc are left out.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string_view>
#include <utility>

#include <dlfcn.h>
#include <link.h>
#include <openxr/openxr.h>
#include <sys/resource.h>

namespace {

constexpr int warm_up_frames = 100;
constexpr int measured_frames = 300;

struct Tally {
    int depth = 0;  ///< Of OpenXR calls.
    std::int64_t outside_since = 0;
    std::int64_t outside = 0;  ///< Nanoseconds in this frame.
    long allocations = 0;
};

// The usual kind of thread-local storage is itself allocated on first use.
[[gnu::tls_model("initial-exec")]] thread_local Tally tally;

struct Range {
    std::uintptr_t first = 0;
    std::uintptr_t end = 0;
};
std::array<Range, 8> counted_code;

[[gnu::constructor]] void find_counted_code() {
    const auto note = [](dl_phdr_info* object, std::size_t, void* count) {
        const std::string_view name = object->dlpi_name;
        if (!name.empty() && !name.ends_with("/libstdc++.so.6") && !name.ends_with("/libc.so.6")) return 0;
        for (int i = 0; i < object->dlpi_phnum; ++i) {
            const auto& segment = object->dlpi_phdr[i];
            if (segment.p_type != PT_LOAD || (segment.p_flags & PF_X) == 0) continue;
            const std::uintptr_t first = object->dlpi_addr + segment.p_vaddr;
            counted_code.at((*static_cast<std::size_t*>(count))++) = {first, first + segment.p_memsz};
        }
        return 0;
    };
    std::size_t count = 0;
    dl_iterate_phdr(note, &count);
}

void count_allocation(const void* caller) {
    const auto address = reinterpret_cast<std::uintptr_t>(caller);
    const auto holds_caller = [address](Range range) { return address >= range.first && address < range.end; };
    if (tally.depth == 0 && std::ranges::any_of(counted_code, holds_caller)) ++tally.allocations;
}

const bool is_whole = std::getenv("FRAME_METER_WHOLE") != nullptr;

std::int64_t thread_time(clockid_t clock = CLOCK_THREAD_CPUTIME_ID) {
    timespec now{};
    clock_gettime(clock, &now);
    return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

/// What the meter itself adds to each stretch between two calls: the least time between two readings of the clock.
std::int64_t reading_time() {
    std::int64_t least = INT64_MAX;
    for (int i = 0; i < 1000; ++i) {
        const std::int64_t first = thread_time();
        least = std::min(least, thread_time() - first);
    }
    return least;
}

const std::int64_t own_time = reading_time();

template <class Function, class... Arguments>
XrResult forward(Function*& real, const char* name, Arguments... arguments) {
    if (tally.depth++ == 0 && !is_whole) tally.outside += thread_time() - tally.outside_since - own_time;
    if (real == nullptr) real = reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
    const XrResult result = real(arguments...);
    if (--tally.depth == 0 && !is_whole) tally.outside_since = thread_time();
    return result;
}

void finish_frame(std::uint32_t layers) {
    static std::array<std::int64_t, measured_frames> times;
    static int frame = -warm_up_frames;
    static std::array<std::int64_t, measured_frames> whole_times;
    static std::int64_t last_end = 0;
    static std::int64_t process_start = 0;
    const std::int64_t whole = -std::exchange(last_end, thread_time());
    if (frame >= 0) times.at(frame) = tally.outside;
    if (frame >= 0) whole_times.at(frame) = whole + last_end;
    if (frame < 0) process_start = thread_time(CLOCK_PROCESS_CPUTIME_ID);
    tally.outside = 0;
    if (frame < 0) tally.allocations = 0;
    if (layers == 0 || ++frame < measured_frames) return;

    const long allocations = tally.allocations;
    const auto process = static_cast<double>(thread_time(CLOCK_PROCESS_CPUTIME_ID) - process_start);
    std::ranges::sort(times);
    std::ranges::sort(whole_times);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const char* const path = std::getenv("FRAME_METER_OUTPUT");
    std::FILE* const file = path != nullptr ? std::fopen(path, "w") : nullptr;
    if (file == nullptr) std::_Exit(1);
    std::fprintf(file, "%.1f %ld %d %u %ld %.1f %.2f\n", static_cast<double>(times[measured_frames / 2]) / 1000,
                 allocations, measured_frames, layers, usage.ru_maxrss,
                 static_cast<double>(whole_times[measured_frames / 2]) / 1000, process / 1e6 / measured_frames);
    std::_Exit(std::fclose(file));
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-inconsistent-declaration-parameter-name,
// bugprone-macro-parentheses)
#define METER(name, parameters, ...)              \
    XrResult name parameters {                    \
        static PFN_##name real;                   \
        return forward(real, #name, __VA_ARGS__); \
    }

extern "C" {

// Every call that either program makes in a frame.
// clang-format off
METER(xrPollEvent, (XrInstance a, XrEventDataBuffer* b), a, b)
METER(xrWaitFrame, (XrSession a, const XrFrameWaitInfo* b, XrFrameState* c), a, b, c)
METER(xrBeginFrame, (XrSession a, const XrFrameBeginInfo* b), a, b)
METER(xrSyncActions, (XrSession a, const XrActionsSyncInfo* b), a, b)
METER(xrGetCurrentInteractionProfile, (XrSession a, XrPath b, XrInteractionProfileState* c), a, b, c)
METER(xrGetActionStateBoolean, (XrSession a, const XrActionStateGetInfo* b, XrActionStateBoolean* c), a, b, c)
METER(xrGetActionStateFloat, (XrSession a, const XrActionStateGetInfo* b, XrActionStateFloat* c), a, b, c)
METER(xrGetActionStateVector2f, (XrSession a, const XrActionStateGetInfo* b, XrActionStateVector2f* c), a, b, c)
METER(xrGetActionStatePose, (XrSession a, const XrActionStateGetInfo* b, XrActionStatePose* c), a, b, c)
METER(xrApplyHapticFeedback, (XrSession a, const XrHapticActionInfo* b, const XrHapticBaseHeader* c), a, b, c)
METER(xrStopHapticFeedback, (XrSession a, const XrHapticActionInfo* b), a, b)
METER(xrLocateSpace, (XrSpace a, XrSpace b, XrTime c, XrSpaceLocation* d), a, b, c, d)
METER(xrLocateViews, (XrSession a, const XrViewLocateInfo* b, XrViewState* c, uint32_t d, uint32_t* e, XrView* f),
      a, b, c, d, e, f)
METER(xrAcquireSwapchainImage, (XrSwapchain a, const XrSwapchainImageAcquireInfo* b, uint32_t* c), a, b, c)
METER(xrWaitSwapchainImage, (XrSwapchain a, const XrSwapchainImageWaitInfo* b), a, b)
METER(xrReleaseSwapchainImage, (XrSwapchain a, const XrSwapchainImageReleaseInfo* b), a, b)
// clang-format on

// An extension's function, which only this call hands out.
XrResult xrGetInstanceProcAddr(XrInstance instance, const char* name, PFN_xrVoidFunction* function) {
    static PFN_xrGetInstanceProcAddr real;
    static XrResult (*locate)(XrSession, const void*, void*);
    const XrResult result = forward(real, "xrGetInstanceProcAddr", instance, name, function);
    if (XR_FAILED(result) || std::string_view(name) != "xrLocateSpacesKHR") return result;
    locate = reinterpret_cast<decltype(locate)>(*function);
    *function = reinterpret_cast<PFN_xrVoidFunction>(+[](XrSession session, const void* info, void* locations) {
        return forward(locate, "", session, info, locations);
    });
    return result;
}

XrResult xrEndFrame(XrSession session, const XrFrameEndInfo* info) {
    static PFN_xrEndFrame real;
    const XrResult result = forward(real, "xrEndFrame", session, info);
    if (XR_SUCCEEDED(result)) finish_frame(info->layerCount);
    return result;
}

void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);

void* malloc(std::size_t size) noexcept {
    count_allocation(__builtin_return_address(0));
    return __libc_malloc(size);
}

void* calloc(std::size_t count, std::size_t size) noexcept {
    count_allocation(__builtin_return_address(0));
    return __libc_calloc(count, size);
}

void* realloc(void* block, std::size_t size) noexcept {
    count_allocation(__builtin_return_address(0));
    return __libc_realloc(block, size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    count_allocation(__builtin_return_address(0));
    return __libc_memalign(alignment, size);
}
}
// NOLINTEND(readability-identifier-naming, readability-inconsistent-declaration-parameter-name,
// bugprone-macro-parentheses)
