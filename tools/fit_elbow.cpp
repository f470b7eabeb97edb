// Fits the weights in src/body/elbow_model.cpp to the recordings in $VERGENCE_TEST_DATA/arms, and validates the method
// by leaving out one performer at a time. docs/arms.md explains it.

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <stdexcept>
#include <vector>

#include <glm/geometric.hpp>

#include "arm_recordings.hpp"
#include "body/directions.hpp"
#include "body/elbow_model.hpp"

namespace {

using namespace vergence;
using namespace vergence::detail;
using body::ElbowWeights;

constexpr std::size_t weight_count = ElbowWeights{}.size();
constexpr double ridge = 5e-4;  ///< The penalty, in metres of mean error, is half this times the squared weights.
constexpr double posture_share = 0.3;  ///< How much the rest postures count, against 1 for all the recordings.

struct Sample {
    body::ArmView arm;
    glm::dvec3 bend;  ///< The true one.
    double radius;    ///< Of the circle that the elbow lies on, in metres.
    double share = 1;
};
using Samples = std::vector<Sample>;

/// Each performer's shares add up to 1, however long they were recorded.
Samples samples_of(const tools::Performer& performer) {
    Samples samples;
    for (const auto& take : performer.takes) {
        for (const tools::RecordedFrame& frame : take) {
            for (const Hand hand : both_hands) {
                const tools::RecordedArm& arm = frame.arms[hand];
                const body::ArmView view =
                    body::view_arm(hand, frame.head, arm.shoulder, arm.wrist, arm.upper() + arm.lower());
                const glm::dvec3 elbow = glm::transpose(view.to_world) * glm::dvec3(arm.elbow - arm.shoulder);
                const glm::dvec3 bend = body::across(view.along, elbow);
                samples.push_back({view, bend, glm::dot(elbow, bend)});
            }
        }
    }
    for (Sample& sample : samples) sample.share = 1 / static_cast<double>(samples.size());
    return samples;
}

/// Plausible right arms, chosen and not measured, that keep the model sane where the recordings seldom go.
Samples rest_postures() {
    struct Posture {
        glm::dvec3 wrist;  ///< From the shoulder, in arm lengths.
        glm::dvec3 bend;
    };
    constexpr std::array<Posture, 8> postures{{
        {{0.1, -0.9, 0}, {0.5, 0, 1}},          // hanging
        {{0, 0, -0.8}, {0.5, -1, 0}},           // ahead
        {{0.8, 0, 0}, {0, -1, 0.5}},            // to the side
        {{0, 0.85, -0.1}, {1, 0, -0.6}},        // overhead
        {{-0.5, -0.1, -0.3}, {0.3, -1, -0.6}},  // across the chest
        {{-0.25, -0.6, 0.3}, {1, 0, 0.6}},      // the small of the back
        {{0.2, -0.6, 0.6}, {0.5, 0.6, 0.6}},    // reaching back
        {{-0.15, 0.35, 0.15}, {1, 0.4, -0.6}},  // behind the head
    }};
    Samples samples;
    for (const auto& [wrist, bend] : postures) {
        const body::ArmView arm{.along = glm::normalize(wrist), .reach = glm::length(wrist)};
        samples.push_back({arm, body::across(arm.along, bend), 0.15, posture_share / postures.size()});
    }
    return samples;
}

/// From the true elbow to the estimate, in metres.
glm::dvec3 miss(const Sample& sample, const ElbowWeights& weights) {
    return sample.radius * (body::bend_direction(sample.arm, weights) - sample.bend);
}

double mean_error(const Samples& samples, const ElbowWeights& weights) {
    double sum = 0;
    for (const Sample& sample : samples) sum += sample.share * glm::length(miss(sample, weights));
    return sum;
}

/// Gauss-Jordan elimination. The ridge makes the matrix positive definite, so it needs no pivoting.
ElbowWeights solve(std::array<ElbowWeights, weight_count> matrix, ElbowWeights right) {
    for (std::size_t pivot = 0; pivot < weight_count; ++pivot) {
        for (std::size_t row = 0; row < weight_count; ++row) {
            if (row == pivot) continue;
            const double factor = matrix[row][pivot] / matrix[pivot][pivot];
            for (std::size_t i = 0; i < weight_count; ++i) matrix[row][i] -= factor * matrix[pivot][i];
            right[row] -= factor * right[pivot];
        }
    }
    for (std::size_t i = 0; i < weight_count; ++i) right[i] /= matrix[i][i];
    return right;
}

/// One Gauss-Newton step, reweighted so that it lessens the mean distance and not its square.
ElbowWeights improved(const Samples& samples, ElbowWeights weights) {
    constexpr double nudge = 1e-6;
    std::array<ElbowWeights, weight_count> curvature{};
    ElbowWeights gradient{};
    for (const Sample& sample : samples) {
        const glm::dvec3 error = miss(sample, weights);
        const double share = sample.share / std::hypot(glm::length(error), 0.02);
        std::array<glm::dvec3, weight_count> slopes{};
        for (std::size_t i = 0; i < weight_count; ++i) {
            ElbowWeights nudged = weights;
            nudged[i] += nudge;
            slopes[i] = (miss(sample, nudged) - error) / nudge;
        }
        for (std::size_t i = 0; i < weight_count; ++i) {
            gradient[i] += share * glm::dot(slopes[i], error);
            for (std::size_t j = 0; j < weight_count; ++j) curvature[i][j] += share * glm::dot(slopes[i], slopes[j]);
        }
    }
    for (std::size_t i = 0; i < weight_count; ++i) {
        curvature[i][i] += ridge;
        gradient[i] += ridge * weights[i];
    }
    const ElbowWeights step = solve(curvature, gradient);
    for (std::size_t i = 0; i < weight_count; ++i) weights[i] -= step[i];
    return weights;
}

ElbowWeights fit(const std::vector<Samples>& performers, const Samples* left_out = nullptr) {
    const auto count = static_cast<double>(performers.size() - (left_out ? 1 : 0));
    Samples samples = rest_postures();
    for (const Samples& performer : performers) {
        if (&performer == left_out) continue;
        for (const Sample& sample : performer) samples.emplace_back(sample).share /= count;
    }
    ElbowWeights weights{};
    for (int round = 0; round < 20; ++round) weights = improved(samples, weights);
    return weights;
}

void report(const std::vector<tools::Performer>& performers) {
    if (performers.size() < 2) throw std::runtime_error("it takes two performers to leave one out");
    std::vector<Samples> samples;
    samples.reserve(performers.size());
    for (const tools::Performer& performer : performers) samples.push_back(samples_of(performer));

    const ElbowWeights weights = fit(samples);
    std::printf("weights:");
    for (const double weight : weights) std::printf(" %.3f,", weight);
    std::printf("\n\nMean error in cm. The last two columns use the library's weights and estimated shoulders.\n");
    std::printf("performer  left out    fitted  shoulder     elbow\n");
    glm::dvec4 mean(0.0);
    const auto print = [](const char* name, const glm::dvec4& metres) {
        std::printf("%-9s %9.2f %9.2f %9.2f %9.2f\n", name, 100 * metres.x, 100 * metres.y, 100 * metres.z,
                    100 * metres.w);
    };
    for (std::size_t i = 0; i < performers.size(); ++i) {
        const tools::ArmErrors alone = tools::errors_from_head_and_hands(performers[i]);
        const glm::dvec4 row(mean_error(samples[i], fit(samples, &samples[i])), mean_error(samples[i], weights),
                             alone.shoulder, alone.elbow);
        print(performers[i].name.c_str(), row);
        mean += row / static_cast<double>(performers.size());
    }
    print("mean", mean);
}

}  // namespace

int main() try {
    const char* const data = std::getenv("VERGENCE_TEST_DATA");
    if (!data) throw std::runtime_error("set VERGENCE_TEST_DATA to the folder that holds arms/");
    report(tools::read_performers(std::filesystem::path(data) / "arms"));
} catch (const std::exception& error) {
    std::fprintf(stderr, "fit_elbow: %s\n", error.what());
    return 1;
}
