#include "gltf/clips.hpp"

#include <array>

#include "gltf/limits.hpp"

namespace viewer::gltf {
namespace {

// In the order of their enumerators.
constexpr std::array<std::string_view, 4> property_names{"translation", "rotation", "scale", "weights"};
constexpr std::array<std::string_view, 3> interpolation_names{"STEP", "LINEAR", "CUBICSPLINE"};

template <class Enum>
std::optional<Enum> named(std::span<const std::string_view> names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

class ClipReader {
public:
    ClipReader(Buffers& buffers, Job& job, Clips& result) : buffers_(buffers), job_(job), result_(result) {}

    Clip read(Json animation) {
        Clip clip{.name = std::string(animation["name"].text())};
        for (const Json& description : animation["channels"].items()) {
            const Json target = description.required("target");
            const auto property = named<Channel::Property>(property_names, target["path"].text());
            if (!property || !target["node"]) {
                job_.warn("only nodes and morph weights are animated; an animation of anything else is left out");
                continue;
            }
            const Json sampler = animation["samplers"].item(description.required("sampler").integer());
            if (!sampler) description.refuse("names a sampler that does not exist");
            Channel channel{.state = state_of(target["node"]), .property = *property};
            if (!read_keyframes(sampler, channel)) continue;
            clip.duration = std::max(clip.duration, channel.times.back());
            clip.channels.push_back(std::move(channel));
        }
        return clip;
    }

private:
    std::uint32_t state_of(Json reference) {
        const std::uint32_t node = reference.index_into("nodes");
        if (!states_.contains(node)) {
            NodeState state = read_state(reference.follow("nodes"));
            state.node = node;
            state.weights = read_weights(reference.follow("nodes"));
            limits::keyframe_numbers.check(numbers_ += state.weights.size());
            states_[node] = static_cast<std::uint32_t>(result_.states.size());
            result_.states.push_back(std::move(state));
        }
        return states_[node];
    }

    /// False if there is nothing for them to change.
    bool read_keyframes(Json sampler, Channel& channel) {
        const auto interpolation =
            named<Channel::Interpolation>(interpolation_names, sampler["interpolation"].text("LINEAR"));
        if (!interpolation) sampler["interpolation"].refuse("should be STEP, LINEAR or CUBICSPLINE");
        channel.interpolation = *interpolation;
        std::size_t width = channel.property == Channel::Property::rotation ? 4 : 3;
        if (channel.property == Channel::Property::weights) width = result_.states[channel.state].weights.size();
        if (width == 0) return false;
        if (channel.interpolation == Channel::Interpolation::cubic) width *= 3;

        channel.times = read_numbers(sampler.required("input"));
        channel.values = read_numbers(sampler.required("output"));
        if (channel.times.empty() || !std::ranges::is_sorted(channel.times)) sampler.refuse("should have rising times");
        if (channel.values.size() != channel.times.size() * width)
            sampler.refuse("has too few or too many values for its times");
        return true;
    }

    std::vector<float> read_numbers(Json reference) {
        const Accessor accessor = read_accessor(reference, buffers_, job_);
        if (accessor.width > 4) reference.refuse("should not be a matrix");
        limits::keyframe_numbers.check(numbers_ += accessor.count * accessor.width);
        job_.advance();
        std::vector<float> numbers;
        numbers.reserve(accessor.count * accessor.width);
        for (std::size_t i = 0; i < accessor.count; ++i) {
            const glm::vec4 element = accessor.vector(i);
            numbers.insert(numbers.end(), &element.x, &element.x + accessor.width);
        }
        const auto is_sound = [](float number) { return std::abs(number) <= limits::coordinate; };
        if (!std::ranges::all_of(numbers, is_sound))
            reference.refuse("has a number that is not finite, or absurdly large");
        return numbers;
    }

    Buffers& buffers_;
    Job& job_;
    Clips& result_;
    std::map<std::uint32_t, std::uint32_t> states_;  ///< From a node.
    std::uint64_t numbers_ = 0;
};

}  // namespace

std::vector<float> read_weights(Json node) {
    const Json mesh = node["mesh"].follow("meshes");
    const Json list = node["weights"] ? node["weights"] : mesh["weights"];
    const std::size_t targets = mesh["primitives"].item(0)["targets"].size();
    limits::morph_weights.check(std::max(list.size(), targets));
    std::vector<float> weights(list.size());
    list.read_numbers(std::span(weights));
    weights.resize(std::max(weights.size(), targets));
    return weights;
}

Clips read_clips(Json root, const NodeTree& tree, Buffers& buffers, Job& job) {
    Clips result{.moves = std::vector<bool>(tree.nodes.size())};
    ClipReader reader(buffers, job, result);
    for (std::size_t index = 0, faults = 0; index < root["animations"].size() && faults < limits::warnings; ++index) {
        try {
            Clip clip = reader.read(root["animations"].item(index));
            if (clip.name.empty()) clip.name = std::to_string(index + 1);
            if (!clip.channels.empty()) result.clips.push_back(std::move(clip));
        } catch (const Refusal& refusal) {
            job.warn(std::string("an animation is left out: ") + refusal.what());
            ++faults;
        }
    }
    for (const Clip& clip : result.clips) {
        for (const Channel& channel : clip.channels) {
            NodeState& state = result.states[channel.state];
            if (channel.property == Channel::Property::weights) {
                result.morphed_nodes[state.node] = channel.state;
            } else {
                result.moves[state.node] = state.moves = true;
            }
        }
    }
    for (const std::uint32_t node : tree.parents_first) {
        if (const auto parent = tree.nodes[node].parent; parent && result.moves[*parent]) result.moves[node] = true;
    }
    return result;
}

}  // namespace viewer::gltf
