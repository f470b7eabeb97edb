#pragma once

#include <filesystem>

#include <vergence/error.hpp>

namespace vergence::detail {

/// A library that is loaded while the program runs, and stays loaded.
class SharedLibrary {
public:
    /// A bare name is looked for where the system looks. The error is the system's own text.
    static Result<SharedLibrary> open(const std::filesystem::path& file);

    /// Null if it has none of that name.
    void* find(const char* symbol) const;

private:
    explicit SharedLibrary(void* handle) : handle_(handle) {}

    void* handle_;
};

/// Where the running executable is. Empty if the system will not say.
std::filesystem::path program_folder();

/// Whether it exists, is no link, belongs to the executable's owner or to root, and is not open for all to change.
/// On Windows: whether it is the executable's folder, or a file in that.
bool is_as_safe_as_program(const std::filesystem::path& file_or_folder);

}  // namespace vergence::detail
