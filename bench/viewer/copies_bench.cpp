// A thousand copies of a model, all in view and placed anew in every frame, on the OpenXR runtime. It only draws;
// whatever is preloaded measures it.
//
//   copies_bench MODEL FRAMES

#include <cstdio>
#include <cstdlib>
#include <vector>

#include <vergence/session.hpp>

#include "fixture.hpp"
#include "gltf/load.hpp"
#include "measure.hpp"
#include "render/renderer.hpp"

using bench::must;
using namespace vergence;

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: copies_bench MODEL FRAMES\n", stderr);
        return 2;
    }
    bench::Fixture fixture;
    Session& session = fixture.session;
    viewer::Renderer& renderer = fixture.renderer;
    const viewer::Model model = must(renderer.upload(must(viewer::load_gltf(argv[1])).scene));

    std::vector<viewer::Placed> copies;
    for (long left = std::strtol(argv[2], nullptr, 10); left > 0; --left) {
        Frame frame = session.next_frame().value();
        copies.clear();
        for (int i = 0; i < 1000; ++i) {
            const glm::ivec3 cell(i % 10, i / 10 % 10, -(i / 100));
            glm::mat4 transform(0.1F);
            transform[3] = {glm::vec3(-1.35F, 0.25F, -4.0F) + 0.3F * glm::vec3(cell), 1.0F};
            copies.push_back({&model, transform});
        }
        if (frame.stereo() != nullptr) must(renderer.draw(*frame.stereo(), copies));
        must(frame.submit());
    }
}
