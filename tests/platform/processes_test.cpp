#include "platform/processes.hpp"

#include <fstream>
#include <string>

#include <gtest/gtest.h>

namespace {

TEST(Processes, OneIsFoundByItsWholeName) {
    std::string own;
    std::getline(std::ifstream("/proc/self/comm"), own);
    EXPECT_TRUE(vergence::detail::is_running(own.c_str()));
    EXPECT_FALSE(vergence::detail::is_running(own.substr(1).c_str()));
}

}  // namespace
