#pragma once

#include <vergence/session.hpp>
#include <vergence/vulkan.hpp>

#include "measure.hpp"
#include "render/renderer.hpp"

namespace bench {

inline vergence::StereoOptions without_msaa(vergence::StereoOptions stereo) {
    stereo.samples = 1;
    return stereo;
}

/// The viewer's renderer on the OpenXR runtime, as the peers are measured.
struct Fixture {
    static constexpr auto runtime = vergence::RuntimeKind::openxr;

    vergence::vulkan::Device device =
        must(vergence::vulkan::Device::create({.runtime = runtime, .wanted_features = viewer::wanted_features()}));
    vergence::Session session = must(vergence::Session::open(
        {.graphics = device.graphics(), .runtime = runtime, .stereo = without_msaa(viewer::stereo_options())}));
    viewer::Renderer renderer = must(viewer::Renderer::create(device));
};

}  // namespace bench
