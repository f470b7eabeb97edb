#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <string>
#include <vector>

#include <malloc.h>
#include <unistd.h>

#include <vergence/vulkan.hpp>

#include "demo/demo_interaction.hpp"
#include "endurance/ledger.hpp"
#include "endurance/random_user.hpp"
#include "support/expect.hpp"
#include "support/files.hpp"
#include "viewer/rig_anchor.hpp"

// The viewer's `operator new` and Dear ImGui take memory through these. Vulkan's driver does not: its caches grow in
// steps of their own, and show only in the resident size.
namespace {
std::atomic<std::size_t> heap_bytes = 0;
}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" void* __real_malloc(std::size_t size);
extern "C" void __real_free(void* block);

extern "C" void* __wrap_malloc(std::size_t size) {
    void* block = __real_malloc(size);
    heap_bytes += malloc_usable_size(block);
    return block;
}

extern "C" void __wrap_free(void* block) {
    heap_bytes -= malloc_usable_size(block);
    __real_free(block);
}
// NOLINTEND(readability-identifier-naming)

namespace test {
namespace {

using namespace vergence;
using namespace std::chrono_literals;

std::uint64_t setting(const char* variable, std::uint64_t otherwise) {
    const char* value = std::getenv(variable);
    return value != nullptr ? std::stoull(value) : otherwise;
}

bool all_finite(const glm::mat4& matrix) { return is_finite(matrix * glm::vec4(1.0F)); }

/// The viewer's play without its renderer, in a program that is as fickle as its user.
class Soak : public testing::Test {
public:
    Soak() {
        const viewer::Demo demo = viewer::pavilion_demo();
        interactables = {std::make_unique<viewer::Solids>(solids_of(demo), demo.door.size()), viewer::Props(demo),
                         std::vector<viewer::Model>(2 + demo.loose_things.size() + viewer::Gadgets::mesh_count)};
        arrive();
        must(board.show(picture(8)));
        must(menu.add({MenuItem::Kind::toggle, "drag_world", "Drag"}));
    }

    static Pixels picture(std::uint32_t side) {
        return {{side, side}, std::vector<std::uint8_t>(std::size_t{4} * side * side, 200)};
    }

    void arrive() {
        rig_anchor.enter({});
        play.enter(interactables);
        flying.clear();
        things.clear();
        for (ObjectId object = viewer::Solids::door; const auto pose = interactables.props->pose_of(object); ++object) {
            things.emplace_back(interactables.props->handle_of(object).value_or(glm::vec4(pose->position, 0)));
        }
        for (ObjectId object = viewer::Gadgets::button; object < viewer::Gadgets::end; ++object)
            things.push_back(interactables.props->pose_of(object)->position);
    }

    /// Otherwise the table is soon out of reach for good.
    void arrive_if_lost() {
        if (glm::length(session.rig().origin().position) > 2 || session.rig().scale() != 1) rig_anchor.enter({});
    }

    /// Any of its parts may fail.
    void start_transition() {
        const std::size_t failing = dice.below(8);
        const auto part = [failing](std::size_t index) {
            return index == failing ? fail(ErrorCode::load_failed, "as planned") : Result<>{};
        };
        Load load{.work = [part](const ReportProgress& report) { return report(0.5F) ? part(0) : Result<>{}; },
                  .step = [part, steps = 0.0F]() mutable { return part(1).map([&] { return ++steps / 4; }); },
                  .warm_up = [part] { return must(part(2)), Result<>{}; },
                  .swap = [this] { arrive(); }};
        const Duration fade = dice.below(3) * 100ms;
        const TransitionOptions look{.times = {fade, fade, {}, fade, fade},
                                     .backdrop = {.grid = dice.one_in(2)},
                                     .caption = "Next",
                                     .show_failure_for = 1s};
        if (session.transitions().state() == TransitionState::idle)
            must(session.transitions().start(std::move(load), look));
    }

    void meddle() {
        const Role hand = role_of(dice.pick(both_hands));
        switch (dice.below(16)) {
        case 0: return dice.one_in(2) ? start_transition() : session.transitions().cancel();
        case 1: return must(session.transitions().fade_to({1, 0, 0, dice.one_in(8) ? 0.5F : 0.0F}, 50ms));
        case 2: return session.input().set_enabled(hand, !dice.one_in(6));
        case 3:
            return must(
                session.input().bind(Alias::use, AliasSource{dice.one_in(4) ? Control::button_one : Control::trigger}));
        case 4: return void(session.input().vibrate(hand, dice.below(500) * 1ms));
        case 5:
            return dice.one_in(4) ? must(session.start_recording(folder / "run.jsonl"))
                                  : must(session.stop_recording());
        case 6: return dice.one_in(4) ? board.hide() : must(board.show(picture(1 + dice.below(16))));
        case 7: return session.scene().set_paused(dice.one_in(8));
        case 8:
            return session.set_desktop_pointer(
                {dice.one_in(2) && !menu.is_open() ? std::optional(Ray{{0, 1.5F, 0}, {0, 0, -1}}) : std::nullopt,
                 dice.one_in(2)});
        case 9: return notes.clear();
        case 10: return play.set_world_dragging(dice.one_in(4));
        case 11: return must(session.set_hint(dice.pick(both_hands), Control::trigger, dice.one_in(2) ? "Use" : ""));
        case 12: return arrive_if_lost();
        case 13: return keyboard.set_open(dice.one_in(4));
        default:
            // Now and then more than the runtime has layers for.
            for (std::size_t more = dice.one_in(30) ? 20 : 1; more > 0; --more) {
                notes.push_back(must(session.add_overlay("note " + std::to_string(notes.size()), {.width = 0.1F})));
                must(notes.back().show(picture(2)));
            }
        }
    }

    void step(const DesktopKeys& keys = {}) {
        Frame frame = session.next_frame().value();
        ++frames;
        play.update(frame);
        if (play.door_opened()) start_transition();
        must(menu.update(session, frame, keys));
        if (menu.just_opened()) ledger.count("menu");
        if (!must(keyboard.update(frame)).text.empty()) ledger.count("keyboard");
        if (session.comfort().moving != Moving::teleport && frame.left().pad().y != 0) ledger.count("walk");
        keep_books(frame);

        placed.clear();
        play.place(frame, placed);
        for (std::size_t i = 0; frames % 16 == 0 && i < frame.hand_mesh().vertices.size(); i += 50)
            ASSERT_TRUE(is_finite(frame.hand_mesh().vertices[i].position)) << "frame " << frames;
        for (const viewer::Placed& model : placed) ASSERT_TRUE(all_finite(model.transform)) << "frame " << frames;
        for (const View& view : frame.views())
            ASSERT_TRUE(all_finite(view.projection * view.view_matrix)) << "frame " << frames;
        has_views = !frame.views().empty();
        const Result<> sent = frame.submit();
        ASSERT_TRUE(sent) << "frame " << frames << ": " << sent.error().message;

        // Memory grows with the work that is in flight, which must not depend on how busy this machine is.
        vkDeviceWaitIdle(device.handles().device);
    }

    void keep_books(const Frame& frame) {
        ledger.note(frame);
        for (const MouseEvent& event : board.mouse_events()) ledger.note(event);
        for (const viewer::PropEvent& event : play.prop_events()) {
            if (event.change != std::string_view("landed")) continue;
            flying.erase(event.object);
            things[event.object - viewer::Solids::door] = event.position;
        }
        for (const InteractionEvent& event : play.events()) {
            ledger.note(event);
            const bool is_ball = event.object >= viewer::Props::first_ball && !viewer::Gadgets::has(event.object);
            if (event.kind == InteractionEvent::Kind::released && is_ball) flying.insert(event.object);
        }
        const Device* found = find_device(frame.devices(), Role::head);
        head = found != nullptr && found->motion ? std::optional(found->motion->pose) : std::nullopt;
    }

    void run_wild(int count) {
        // These are dear to draw in software. At first they are all in use, which makes the buffers that they need.
        const bool is_early = frames < 600;
        for (const Hand hand : both_hands) session.input().set_model_shown(role_of(hand), is_early || dice.one_in(8));
        keyboard.set_open(is_early);
        if (frames == 0) {
            const Frame frame = session.next_frame().value();
            menu.keyboard().set_open(true);
            must(menu.keyboard().update(frame));
        }
        for (; count > 0 && !HasFailure(); --count) {
            std::vector<glm::vec3> in_room = things;
            for (glm::vec3& thing : in_room) thing = session.rig().to_tracking(thing);
            if (dice.one_in(15)) meddle();
            if (dice.one_in(60)) keyboard.set_open(false);
            step(user.act({head, in_room, menu, keyboard}));
        }
    }

    /// Once the user rests, all must come to an end by itself, and work again.
    void calm_down() {
        user.rest(40);
        for (int frame = 0; frame < 3; ++frame) step();
        user.rest(80);  // Clear of all, and of a gadget that was let go in the air.
        menu.set_open(false);
        keyboard.set_open(false);
        notes.clear();
        session.stop_recording();
        session.set_desktop_pointer({});
        session.scene().set_paused(false);
        for (const Hand hand : both_hands) {
            session.input().set_enabled(role_of(hand), true);
            must(session.set_hint(hand, Control::trigger, ""));
        }
        const auto buzzes = [&] {
            return simulator->vibration(Role::left_hand) || simulator->vibration(Role::right_hand);
        };
        const auto is_busy = [&] { return !ledger.unended().empty() || !flying.empty() || !has_views || buzzes(); };
        for (int waited = 0; waited < 5 || (is_busy() && waited < 60 * frames_a_second); ++waited) step();
        ASSERT_EQ(ledger.unended(), "") << "frame " << frames;
        ASSERT_TRUE(flying.empty()) << "a ball never comes to rest; frame " << frames;
        ASSERT_TRUE(has_views && !buzzes()) << "frame " << frames;

        for (const Hand hand : both_hands) {
            simulator->press(role_of(hand), Control::grip);
            step();
            ASSERT_TRUE(session.input().controller(role_of(hand)).just_pressed(Alias::grab)) << "frame " << frames;
        }
    }

    std::string untried() const {
        for (const char* what :
             {"press", "grab", "menu", "transition", "lost runtime", "walk", "keyboard", "mechanism"}) {
            if (!ledger.counts().contains(what)) return what;
        }
        return "";
    }

    static Headset tiny_headset() {
        Headset headset = default_headset();
        headset.eye_size = {16, 16};
        headset.refresh_hz = frames_a_second;
        return headset;
    }

    static constexpr int frames_a_second = 45;
    TempFolder folder;
    Dice dice{static_cast<std::uint32_t>(setting("VERGENCE_SOAK_SEED", 1))};
    std::shared_ptr<Simulator> simulator = must(Simulator::create({.headset = tiny_headset()}));
    RandomUser user{*simulator, dice};
    vulkan::Device device = must(vulkan::Device::create({.runtime = RuntimeKind::simulator}));
    Session session = must(Session::open({.graphics = device.graphics(), .simulator = simulator, .draw_hands = true}));
    SettingsMenu menu = must(SettingsMenu::create(
        session,
        {.file = folder.write("settings.json",
                              R"({"version": 1, "moving": "by_head", "turning": "smooth", "vignette": true})")}));
    Keyboard keyboard = must(Keyboard::create(session, "keyboard"));
    Overlay board = must(session.add_overlay("board", {.width = 1.0F, .mouse_input = true, .movable = true}));
    std::vector<Overlay> notes;
    viewer::Interactables interactables;
    viewer::DemoInteraction play{session, viewer::Model()};
    viewer::RigAnchor rig_anchor{session, true};
    std::vector<viewer::Placed> placed;

    Ledger ledger;
    std::uint64_t frames = 0;
    std::vector<glm::vec3> things;  ///< Where each prop was last at rest, in the world.
    std::set<ObjectId> flying;
    std::optional<Pose> head;
    bool has_views = false;
};

struct Use {
    double heap = 0;  ///< MiB, as is the next.
    double resident = 0;
    long files = 0;
};

Use measure_use() {
    constexpr double mebibyte = 1 << 20;
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return {static_cast<double>(heap_bytes) / mebibyte, pages * getpagesize() / mebibyte,
            std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {})};
}

TEST_F(Soak, NothingSticks) {
    menu.set_open(true);
    while ((frames < 2000 || !untried().empty()) && frames < 10'000 && !HasFailure()) {
        run_wild(300);
        calm_down();
    }
    EXPECT_EQ(untried(), "");
}

TEST_F(Soak, MemoryStaysFlat) {
    const std::uint64_t length = setting("VERGENCE_SOAK_FRAMES", 9000);
    const std::uint64_t rounds = std::max<std::uint64_t>(30, length / 2000);
    std::array<Use, 10> least;  // In each tenth of the run, at rest.
    least.fill({1e9, 1e9, 1'000'000});
    menu.set_open(true);
    for (std::uint64_t round = 0; round < rounds; ++round) {
        run_wild(static_cast<int>(length / rounds));
        calm_down();
        ASSERT_FALSE(HasFailure());
        const Use now = measure_use();
        Use& use = least[round * least.size() / rounds];
        use = {std::min(use.heap, now.heap), std::min(use.resident, now.resident), std::min(use.files, now.files)};
    }
    std::cout << frames << " frames:";
    for (const auto& [what, count] : ledger.counts()) std::cout << ' ' << what << ' ' << count << ';';
    std::cout << '\n';
    for (const Use& use : least)
        std::cout << "heap " << use.heap << " MiB, resident " << use.resident << " MiB, " << use.files << " files\n";
    EXPECT_EQ(untried(), "");

    // A leak grows the heap in every tenth. Buffers grow it in a few steps, which a short run has not left behind.
    std::array<double, 7> growth{};
    for (std::size_t i = 0; i < growth.size(); ++i) growth[i] = least[i + 3].heap - least[i + 2].heap;
    std::ranges::sort(growth);
    EXPECT_LT(growth[growth.size() / 2], 0.005);
    EXPECT_GT(least[2].heap, 1.0) << "the heap is being counted";
    EXPECT_LT(least.back().heap - least[2].heap, length < 50'000 ? 0.5 : 0.05);
    EXPECT_LE(least.back().files, least[2].files);
#ifndef __SANITIZE_ADDRESS__  // It holds on to freed memory on purpose.
    EXPECT_LT(least.back().resident / least[2].resident, 1.1);
#endif
}

}  // namespace
}  // namespace test
