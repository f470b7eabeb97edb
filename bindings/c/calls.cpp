#include "calls.hpp"

#include <array>
#include <cstdio>

#include <vergence/log.hpp>
#include <vergence/utf8.hpp>
#include <vergence/version.hpp>

namespace vergence::c {
namespace {

/// With no destructor, since a call may come while its thread ends. A longer message is cut.
thread_local std::array<char, 2048> message{};

}  // namespace

void refuse(std::string cause) { throw Failure{{ErrorCode::invalid_argument, std::move(cause)}}; }

void lacks(std::string_view api) {
    throw Failure{{ErrorCode::missing_interface, "this build of Vergence has no " + std::string(api)}};
}

vg_result note_failure(const char* function) noexcept {
    try {
        throw;
    } catch (const Failure& failure) {
        const bool is_programs = failure.error.code == ErrorCode::invalid_argument;
        std::snprintf(message.data(), message.size(), "%s%s%s", is_programs ? function : "", is_programs ? ": " : "",
                      failure.error.message.c_str());
        return -1 - static_cast<vg_result>(failure.error.code);
    } catch (const std::exception& error) {
        copy_text(error.what(), message);
    } catch (...) {
        copy_text("a callback threw an exception", message);
    }
    return VG_ERROR_INTERNAL;
}

std::string text(const char* utf8) { return &required(utf8); }

std::filesystem::path path(const char* utf8) { return utf8_path(utf8 != nullptr ? utf8 : ""); }

void copy_text(std::string_view from, std::span<char> to) { to[from.copy(to.data(), to.size() - 1)] = '\0'; }

std::size_t common_size(std::uint32_t programs, std::size_t own) {
    constexpr std::uint32_t largest = 65536;
    if (programs < own || programs > largest)
        refuse("a struct's size is " + std::to_string(programs) + "; set it to the struct's sizeof");
    return own;
}

}  // namespace vergence::c

using namespace vergence;

const char* vg_error_message() { return c::message.data(); }
const char* vg_version() { return VERGENCE_VERSION_STRING; }

vg_result vg_set_log_sink(vg_log_sink sink, void* user) {
    return c::call(__func__, [&] {
        if (sink == nullptr) return set_log_sink({});
        set_log_sink([=](LogLevel level, std::string_view text) {
            sink(user, level == LogLevel::warning, std::string(text).c_str());
        });
    });
}
