#pragma once

#include <optional>
#include <string>

#include <vergence/session.hpp>

namespace vergence::detail {

/// One hand's beam. It is a narrow overlay that turns about its length to face the head, so it needs no renderer.
class Laser {
public:
    static Result<Laser> create(Session& session, std::string key);

    /// In tracking space. It lies just over the overlay that has the options `panel`.
    Result<> show(glm::vec3 from, glm::vec3 to, glm::vec3 head, const OverlayOptions& panel);
    void hide();

private:
    explicit Laser(const Overlay& overlay) : overlay_(overlay) {}

    Overlay overlay_;
    bool shown_ = false;
};

}  // namespace vergence::detail
