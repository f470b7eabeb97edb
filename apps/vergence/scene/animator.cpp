#include "scene/animator.hpp"

#include <set>
#include <utility>

namespace viewer {
namespace {

/// The two keyframes around a time. Before the first and after the last, both are that one.
class Span {
public:
    Span(const Channel& channel, float time) : channel_(channel) {
        const std::vector<float>& times = channel.times;
        const auto passed = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
        from_ = std::max<std::size_t>(passed, 1) - 1;
        to_ = channel.interpolation == Channel::Interpolation::step ? from_ : std::min(passed, times.size() - 1);
        seconds_ = times[to_] - times[from_];
        share_ = from_ == to_ ? 0.0 : (time - times[from_]) / seconds_;
    }

    double number(std::size_t component) const {
        const std::size_t stride = channel_.values.size() / channel_.times.size();
        const float* from = &channel_.values[from_ * stride + component];
        const float* to = &channel_.values[to_ * stride + component];
        if (channel_.interpolation != Channel::Interpolation::cubic)
            return std::lerp(double{*from}, double{*to}, share_);

        // A Hermite spline, as a Bezier curve.
        const std::size_t width = stride / 3;
        const double leaving = from[width] + from[2 * width] * seconds_ / 3;
        const double arriving = to[width] - to[0] * seconds_ / 3;
        const double rest = 1.0 - share_;
        return rest * rest * (rest * from[width] + 3 * share_ * leaving) +
               share_ * share_ * (3 * rest * arriving + share_ * to[width]);
    }

    glm::dvec3 vector() const { return {number(0), number(1), number(2)}; }

    glm::dvec4 rotation() const {
        if (channel_.interpolation != Channel::Interpolation::linear) return {vector(), number(3)};
        const auto key = [&](std::size_t index) {
            const float* xyzw = &channel_.values[4 * index];
            return glm::normalize(glm::quat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
        };
        const glm::quat turn = glm::slerp(key(from_), key(to_), static_cast<float>(share_));
        return {turn.x, turn.y, turn.z, turn.w};
    }

private:
    const Channel& channel_;
    std::size_t from_ = 0;
    std::size_t to_ = 0;
    double seconds_ = 0.0;
    double share_ = 0.0;
};

void play(const Clip& clip, double time, std::span<NodeState> states) {
    const auto looped = static_cast<float>(clip.duration > 0.0F ? std::fmod(time, clip.duration) : 0.0);
    for (const Channel& channel : clip.channels) {
        const Span span(channel, looped);
        NodeState& state = states[channel.state];
        switch (channel.property) {
            using enum Channel::Property;
        case translation: state.translation = span.vector(); break;
        case rotation: state.rotation = span.rotation(); break;
        case scale: state.scale = span.vector(); break;
        case weights:
            for (std::size_t i = 0; i < state.weights.size(); ++i)
                state.weights[i] = static_cast<float>(span.number(i));
        }
    }
}

}  // namespace

Animator::Animator(Scene& scene) : animation_(std::exchange(scene.animation, {})), choices_(1) {
    std::set<std::uint32_t> taken;
    for (std::size_t clip = 0; clip < animation_.clips.size(); ++clip) {
        choices_.push_back({clip});
        if (animation_.clips[clip].duration == 0.0F) continue;  // It is only a pose.
        const std::vector<Channel>& channels = animation_.clips[clip].channels;
        if (std::ranges::any_of(channels, [&](const Channel& channel) { return taken.contains(channel.state); }))
            continue;
        for (const Channel& channel : channels) taken.insert(channel.state);
        choices_.front().push_back(clip);
    }
    if (choices_.front().size() <= 1) {
        choice_ = choices_.front().empty() ? 0 : choices_.front().front();
        choices_.erase(choices_.begin());
    }

    for (const Instance& instance : scene.instances) posture_.transforms.push_back(instance.transform);
    posture_.meshes.resize(scene.meshes.size());
    advance(0.0);
}

Bounds Animator::sweep(const Scene& scene) {
    constexpr int moments = 16;
    float longest = 0.0F;
    for (const std::size_t clip : choices_[choice_]) longest = std::max(longest, animation_.clips[clip].duration);
    Bounds all;
    for (int moment = moments - 1; moment >= 0; --moment) {
        time_ = 0.0;
        advance(0.999 * longest * moment / (moments - 1));
        for (std::size_t i = 0; i < scene.instances.size(); ++i) {
            const std::uint32_t mesh = scene.instances[i].mesh;
            const Mesh& posed = posture_.meshes[mesh].vertices.empty() ? scene.meshes[mesh] : posture_.meshes[mesh];
            const Bounds part = posed.bounds.transformed(posture_.transforms[i]);
            if (std::isnormal(part.longest_side())) all.include(part);
        }
    }
    return all;
}

void Animator::choose_next() {
    choice_ = (choice_ + 1) % choices_.size();
    time_ = 0.0;
    advance(0.0);
}

std::string Animator::playing() const {
    const std::vector<std::size_t>& clips = choices_[choice_];
    return clips.size() == 1 ? animation_.clips[clips.front()].name : std::to_string(clips.size()) + " together";
}

void Animator::advance(double seconds) {
    time_ += seconds;
    states_ = animation_.states;
    for (const std::size_t clip : choices_[choice_]) play(animation_.clips[clip], time_, states_);

    std::vector<Node>& nodes = animation_.nodes;
    for (const NodeState& state : states_) {
        if (state.moves) nodes[state.node].to_parent = state.to_parent();
    }
    for (const std::uint32_t index : animation_.moving_nodes) {
        Node& node = nodes[index];
        node.to_world = node.parent ? nodes[*node.parent].to_world * node.to_parent : node.to_parent;
    }
    for (const Animation::MovingInstance& moving : animation_.instances) {
        posture_.transforms[moving.instance] = animation_.to_scene * nodes[moving.node].to_world * moving.to_node;
    }
    for (const Animation::DeformedMesh& deformed : animation_.meshes) deform(deformed);
}

void Animator::deform(const Animation::DeformedMesh& deformed) {
    Mesh& mesh = posture_.meshes[deformed.mesh];
    mesh.vertices = deformed.deformation.vertices;
    if (deformed.state) {
        const std::vector<float>& weights = states_[*deformed.state].weights;
        for (const Morph& morph : deformed.deformation.morphs) apply_morph(mesh.vertices, morph, weights[morph.target]);
    }
    if (deformed.skin) {
        animation_.skins[*deformed.skin].find_matrices(animation_.nodes, joints_);
        apply_skin(mesh.vertices, deformed.deformation.influences, joints_);
    }
    finish_mesh(mesh);
}

}  // namespace viewer
