#include <string>
#include <utility>

#include <gtest/gtest.h>

#include "support/monado.hpp"

namespace test::monado {

vergence::Pixels screenshot() {
    require();
    vergence::Pixels picture{{2 * eye_size.width, eye_size.height}};
    const std::string bytes = linux_shell("import -silent -window root -crop " + std::to_string(picture.size.width) +
                                          "x" + std::to_string(picture.size.height) + "+0+0 -depth 8 rgba:-");
    picture.rgba.assign(bytes.begin(), bytes.end());
    return picture;
}

namespace {

/// Under Wine many cases share one process and one rig, so each is given a new service here.
class FreshService : public testing::EmptyTestEventListener {
    // NOLINTNEXTLINE(readability-identifier-naming)
    void OnTestStart(const testing::TestInfo& test) override {
        const std::string name = std::string(test.test_suite_name()) + test.name();
        if (name.find("Monado") == std::string::npos) return;
        if (std::exchange(is_used_, true)) start();
    }

    bool is_used_ = false;
};

const bool is_listening = (testing::UnitTest::GetInstance()->listeners().Append(new FreshService), true);

}  // namespace

}  // namespace test::monado
