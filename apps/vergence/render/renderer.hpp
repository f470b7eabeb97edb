#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include <glm/mat4x4.hpp>

#include <vergence/error.hpp>
#include <vergence/frame.hpp>
#include <vergence/scene_layer.hpp>
#include <vergence/vulkan.hpp>

#include "scene/scene.hpp"

namespace viewer {

struct GpuScene;
class Transfers;

/// For `vulkan::DeviceOptions`. The renderer works without any of them, less wireframe and exact fragment counts.
VkPhysicalDeviceFeatures wanted_features();

/// One array target, reversed infinite depth and 4x MSAA. Samples, scale, framing, colour format and the distances
/// of the clip planes may be changed at any time.
vergence::StereoOptions stereo_options();

/// A scene on the GPU, for the renderer that uploaded it. Destroy it at any time: frames in flight keep what they
/// use, and the memory is freed on another thread. An empty model draws nothing.
class Model {
public:
    Model() = default;
    Model(Model&&) noexcept = default;
    Model& operator=(Model&&) noexcept = default;

private:
    friend class Renderer;
    friend class Upload;
    std::shared_ptr<const GpuScene> scene_;
};

/// A scene on its way to the GPU. Destroying it early cancels it.
class Upload {
public:
    Upload(Upload&&) noexcept = default;
    Upload& operator=(Upload&&) noexcept = default;

    /// Queues the next few megabytes, which are already recorded, and waits for nothing. Call it once a frame.
    vergence::Result<> step();

    float progress() const;  ///< 0 to 1.
    bool done() const;

    /// Queues whatever is left. The model can be drawn at once.
    vergence::Result<Model> finish();

private:
    friend class Renderer;
    Upload() = default;

    std::shared_ptr<const GpuScene> scene_;
    std::shared_ptr<Transfers> transfers_;
};

/// A model in the world, which is right-handed with +Y up. Copies of one model are drawn together.
struct Placed {
    const Model* model = nullptr;
    glm::mat4 transform{1.0F};
    const Posture* posture = nullptr;  ///< Null at rest. All copies of a model have the same.
};

struct DrawOptions {
    bool mask = true;  ///< Covers the hidden area first, so that nothing is shaded there.
    bool wireframe = false;
    bool count_fragments = false;
    std::optional<std::uint64_t> frame;        ///< With one, the draw is timed, and it comes back in the `GpuTime`.
    const vergence::Stereo* narrow = nullptr;  ///< A foveated frame's second pair of views, which is drawn too.
};

/// Of the models alone: the mask and the background are left out.
struct PassStats {
    std::uint64_t draws = 0;
    std::uint64_t triangles = 0;  ///< Each counts once, though both eyes get it.
    std::uint64_t fragments = 0;  ///< Samples that passed the depth test in both eyes, if they were counted.
};

/// How long the GPU took over one `draw`.
struct GpuTime {
    std::uint64_t frame = 0;
    vergence::Seconds time{};
};

/// Draws models for both eyes in one multiview pass. `prepare` may run on any thread; use the rest from one.
class Renderer {
public:
    static vergence::Result<Renderer> create(const vergence::vulkan::Device& device);

    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;

    /// Waits for its frames. Destroy it before the session whose targets it drew into.
    ~Renderer();

    /// All the heavy work of an upload, with no use of the queue. It builds the scene's pipelines too, for the
    /// target and options of the last `draw`. The result keeps no reference to `scene`.
    vergence::Result<Upload> prepare(const Scene& scene) const;

    /// `prepare` and `Upload::finish` in one.
    vergence::Result<Model> upload(const Scene& scene) const;

    /// Records and queues the pass. It waits only for the frame before the last.
    vergence::Result<> draw(const vergence::Stereo& stereo, std::span<const Placed> models,
                            const DrawOptions& options = {});

    /// Waits for the last `draw`. All zero if there was none.
    vergence::Result<PassStats> last_pass();

    /// Of the oldest timed `draw` that the GPU has finished, among the last three. Each is given once. It waits for
    /// nothing, and is always absent on a GPU without timestamps.
    std::optional<GpuTime> take_gpu_time();

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace viewer
