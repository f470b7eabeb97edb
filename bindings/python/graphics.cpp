#include <vergence/opengl.hpp>
#include <vergence/vulkan.hpp>

#include "module.hpp"

namespace vergence::python {
namespace {

void bind_targets(nb::module_& module) {
    nb::class_<Shared<Graphics>>(module, "Graphics", "A GPU, as a session takes it.");   // NOLINT(bugprone-unused-raii)
    nb::class_<Shared<Texture>>(module, "Texture", "One of the program's own images.");  // NOLINT(bugprone-unused-raii)
    ENUMERATION(module, PixelLayout, "The order of a pixel's bytes.", grey, rgb, bgr, rgba, bgra);
    REPORT(module, Image, "An image in the graphics API's own terms.", handle, view, format, layers, samples)
        .def("__bool__", &Image::operator bool);
    add_repr(
        REPORT(module, RenderTarget, "Where a view goes. With OpenGL, bind `framebuffer` and draw into `viewport`.",
               size, layer, color, depth, msaa_color, msaa_depth, viewport, framebuffer),
        {"size", "viewport", "framebuffer"});

    ENUMERATION(module, TargetLayout, "An array is for single-pass multiview.", image_per_eye, array);
    ENUMERATION(module, ColorFormat, "Of a target.", srgb8, half_float);
    ENUMERATION(module, ColorEncoding, "What the program's shaders write.", linear, encoded);
    ENUMERATION(module, DepthTarget, "Who makes the depth target, and whether the runtime gets it.", none, provided,
                submitted);
    RECORD(module, Foveation, "How strongly a layer is foveated.", wide_scale, sharp_angle);
    RECORD(module, StereoOptions, "What a scene layer's targets are like.", framing, depth_range, layout, format,
           encoding, depth, samples, resolution_scale, stencil, foveated, foveation);

    nb::class_<SceneLayer>(module, "SceneLayer", "A stereo picture that the program draws, with a rig of its own.")
        .def_prop_ro("rig", nb::overload_cast<>(&SceneLayer::rig))
        .def_prop_ro("options", &SceneLayer::options, nb::rv_policy::copy)
        .def(
            "set_options",
            [](SceneLayer& self, const std::optional<StereoOptions>& options, const nb::kwargs& changes) {
                return self.set_options(changed(self.options(), options, changes));
            },
            "options"_a = nb::none(), "changes"_a, in_turn, "From the next frame. What is not named stays.")
        .def_prop_ro("paused", &SceneLayer::paused)
        .def("set_paused", &SceneLayer::set_paused, "paused"_a, in_turn);
}

void bind_runtimes(nb::module_& module) {
    ENUMERATION(module, RuntimeKind, "Automatic is never the simulator, unless VERGENCE_RUNTIME names that.", automatic,
                openxr, openvr, simulator);
    REPORT(module, Capabilities, "Ask these, never which runtime it is.", hidden_area, depth_submission,
           without_graphics, curved_layers, over_other_programs, stepped_clock, max_layers, max_target_size, dashboard,
           passthrough, eye_gaze, user_presence, refresh_rate_choice, palm_pose, joint_source, grip_force,
           steam_frame_controller, runtime_messages);
    REPORT(module, RuntimeInfo, "What a runtime does not tell is None.", kind, name, version, tracking_system, model,
           serial, display_size, refresh_hz, vsync_to_photons, recommended_eye_size, eyes, capabilities, api_version,
           refresh_rates);
    module.def(
        "check_available", [](RuntimeKind kind) { return without_gil([&] { return check_available(kind); }); },
        "kind"_a = RuntimeKind::automatic, "Raises an error that says why, if there is no runtime with a headset.");
    module.def(
        "describe_runtime", [](RuntimeKind kind) { return without_gil([&] { return describe_runtime(kind); }); },
        "kind"_a = RuntimeKind::automatic, "What the runtime tells without a session.");
}

void bind_apis(nb::module_& module) {
    using namespace opengl;
    ENUMERATION(module, OpenGlState, "Whether calls put the context's state back.", kept, changed);
    module.def("current_opengl_context", &current_opengl_context, "clip_space"_a = ClipSpace::opengl,
               "state"_a = OpenGlState::kept,
               "The one that is current on this thread. Keep it so while the session is used.");
    bind_record(module, "OpenGlTexture", "A GL_TEXTURE_2D, with its bottom row first.",
                FIELDS(ProgramTexture, name, size));
    bind_record(module, "OpenGlFramebuffer", "0 is the window. The size is of the part to use.",
                FIELDS(ProgramFramebuffer, name, size));
    bind_report(module, "OpenGlImage", "A target's image.", FIELDS(NativeImage, texture, target, internal_format));
    module.def("opengl_native", &native, "image"_a, "A target's image in OpenGL's terms.");
    module.def("opengl_wrap", nb::overload_cast<const Graphics&, const ProgramTexture&>(&wrap), "graphics"_a,
               "texture"_a, "Makes an image of the program's known to Vergence.");
    module.def("opengl_wrap", nb::overload_cast<const Graphics&, const ProgramFramebuffer&>(&wrap), "graphics"_a,
               "framebuffer"_a);

    nb::class_<vulkan::Device> device(module, "VulkanDevice",
                                      "A device that suits the runtime. Give its `graphics` to a session.");
    def_with_fields<vulkan::Device*>(
        device, "__init__", FIELDS(vulkan::DeviceOptions, name, runtime),
        [](vulkan::Device* self, const vulkan::DeviceOptions& options) {
            new (self) vulkan::Device(must(without_gil([&] { return vulkan::Device::create(options); })));
        },
        nb::kw_only());
    device.def_prop_ro("graphics", &vulkan::Device::graphics);
}

}  // namespace

void bind_graphics(nb::module_& module) {
    bind_targets(module);
    bind_runtimes(module);
    bind_apis(module);
}

}  // namespace vergence::python
