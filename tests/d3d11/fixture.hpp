#pragma once

#include "session/d3d11_device.hpp"
#include "session/program.hpp"

namespace test {

/// A session on a device that the test draws with by itself.
class D3d11Program {
public:
    explicit D3d11Program(std::unique_ptr<Room> where = simulated_room()) : room(std::move(where)) {}

    vergence::Result<vergence::Session> try_open(const vergence::StereoOptions& stereo = {}) const {
        vergence::SessionOptions options{.graphics = graphics, .stereo = stereo};
        room->choose(options);
        return vergence::Session::open(options);
    }

    /// The first that has views.
    static vergence::Frame drawable_frame(vergence::Session& session) {
        for (int i = 0; i < 3000; ++i) {
            vergence::Frame frame = session.next_frame().value();
            if (!frame.views().empty()) return frame;
            must(frame.submit());
        }
        throw std::runtime_error("no frame had views");
    }

    void clear(ID3D11RenderTargetView* view, glm::vec4 color) const {
        gpu.context->ClearRenderTargetView(view, &color.x);
    }

    std::unique_ptr<Room> room;
    D3d11Device gpu;
    vergence::Graphics graphics = must(vergence::d3d11::adopt(gpu.device.Get()));
};

}  // namespace test
