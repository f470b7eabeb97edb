#pragma once

#include <string>
#include <vector>

namespace test {

/// Wine has no debug layer. While one of these lives, it follows the state of each committed texture that is created,
/// and notes every barrier, copy, clear and view that does not suit it. It takes commands to run in the order in which
/// they are recorded, on one thread.
class StateChecker {
public:
    /// Any `ID3D12Device` and `ID3D12GraphicsCommandList`. It changes the function tables that all of their kind share.
    StateChecker(void* device, void* commands);
    StateChecker(const StateChecker&) = delete;
    StateChecker& operator=(const StateChecker&) = delete;
    ~StateChecker();

    static std::vector<std::string> faults();
    static int checks();

    /// Whether every texture is in the state that it was created in.
    static bool all_at_rest();
};

}  // namespace test
