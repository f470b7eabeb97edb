#include <numeric>
#include <set>

#include "interaction/workshop.hpp"

namespace test {
namespace {

using namespace vergence;

/// Positive if its triangles face outwards.
float volume_of(const TriangleMesh& mesh) {
    float sum = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t which) { return mesh.vertices[mesh.indices[i + which]].position; };
        sum += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
    }
    return sum;
}

std::size_t pieces_of(const TriangleMesh& mesh) {
    std::vector<std::uint32_t> parent(mesh.vertices.size());
    std::iota(parent.begin(), parent.end(), 0U);
    const auto root = [&](std::uint32_t vertex) {
        while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
        return vertex;
    };
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) parent[root(mesh.indices[i])] = root(mesh.indices[i - i % 3]);
    std::set<std::uint32_t> roots;
    for (const std::uint32_t vertex : mesh.indices) roots.insert(root(vertex));
    return roots.size();
}

TEST(HandMesh, IsOneClosedSurfaceThatFacesOutAndReachesEachFingertip) {
    for (const Hand hand : both_hands) {
        const HandJoints joints = posed_hand(hand, {}, {});
        TriangleMesh mesh;
        add_hand(mesh, hand, joints);
        EXPECT_EQ(pieces_of(mesh), 1U);
        EXPECT_NEAR(volume_of(mesh), 0.00033F, 0.0001F);  // An adult's hand is about a third of a litre.

        std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
        for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
            const std::uint32_t from = mesh.indices[i];
            const std::uint32_t to = mesh.indices[i - i % 3 + (i + 1) % 3];
            edges[std::minmax(from, to)] += from < to ? 1 : -1;
        }
        EXPECT_TRUE(std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; }));

        for (const Finger finger : {Finger::thumb, Finger::index, Finger::middle, Finger::ring, Finger::little}) {
            const glm::vec3 skin = joints.tip(finger).pose * glm::vec3(0, 0, -joints.tip(finger).radius);
            EXPECT_TRUE(std::ranges::any_of(
                mesh.vertices, [&](const auto& vertex) { return glm::distance(vertex.position, skin) < 0.004F; }));
        }
    }
}

TEST(HandMesh, JointsThatAreBrokenOrAllInOnePlaceGiveNothingThatIsNotFinite) {
    HandJoints joints;
    TriangleMesh mesh;
    add_hand(mesh, Hand::left, joints);
    EXPECT_TRUE(std::ranges::all_of(mesh.vertices,
                                    [](const auto& vertex) { return is_finite(vertex.position + vertex.normal); }));
    mesh = {};
    joints.joints[7].pose.position.x = NAN;
    add_hand(mesh, Hand::left, joints);
    EXPECT_TRUE(mesh.vertices.empty());
}

using FrameMesh = Workshop;

TEST_F(FrameMesh, HasWhatIsTrackedAndShownInTrackingSpace) {
    const auto size = [&] { return step(), frame->hand_mesh().indices.size(); };
    must(session.rig().move({50, 0, 0}));
    EXPECT_EQ(size(), 0U);
    move(right, {near_hand});
    const std::size_t controller = size();
    EXPECT_GT(controller, 0U);
    for (const auto& vertex : frame->hand_mesh().vertices) ASSERT_LT(glm::distance(vertex.position, near_hand), 0.13F);

    user->press(right, Control::pad);
    EXPECT_GT(size(), controller);
    session.set_hand_look({.pointers = false});
    EXPECT_EQ(size(), controller);
    session.set_hand_look({.arms = true, .pointers = false});
    EXPECT_GT(size(), 2 * controller);
    session.input().set_model_shown(right, false);
    EXPECT_EQ(size(), 0U);
}

}  // namespace
}  // namespace test
