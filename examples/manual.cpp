// The manual's snippets that are part of no other example. They are compiled, and never run.

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <utility>

#include <imgui.h>

#include <vergence/arms.hpp>
#include <vergence/interaction.hpp>
#include <vergence/opengl.hpp>
#include <vergence/panel.hpp>
#include <vergence/session.hpp>
#include <vergence/settings_menu.hpp>
#include <vergence/window.hpp>

namespace manual {

using namespace std::chrono_literals;
using namespace vergence;

// What the reader's own program would have.
void show(const std::string& message);
void draw(const RenderTarget& target, const glm::mat4& view, const glm::mat4& projection);
void draw(const Frame& frame, bool wireframe);
void draw_triangles(const TriangleMesh& mesh, const glm::mat4& model);
void draw_arm(glm::vec3 shoulder, glm::vec3 elbow, Pose wrist);
void pick_up(Hand hand);
void drop();
void throw_it();
void put(ObjectId object, const Pose& pose);
void launch(ObjectId object, const WorldMotion& motion);
std::optional<SurfaceHit> cast_ray(const Ray& ray, float reach);
std::optional<Contact> nearest_thing(glm::vec3 centre, float radius);
std::optional<Pose> pose_of(ObjectId object);
Result<> decode(const std::filesystem::path& file, const ReportProgress& report);
float upload_a_little();

void frame_loop() {
    auto session = vergence::Session::open({.name = "Flight deck", .graphics = vergence::current_opengl_context()});
    if (!session) return show(session.error().message);

    while (auto frame = session->next_frame()) {
        if (frame->right().just_pressed(Control::trigger)) session->input().vibrate(Role::right_hand, 50ms);
        for (const auto& view : frame->views()) draw(view.target, view.view_matrix, view.projection);
        if (auto sent = frame->submit(); !sent) show(sent.error().message);
    }
}

void rig(Result<Session>& session) {
    warn_if_failed(session->rig().set_convention(vergence::Axes::z_up(), 1000));  // Z up, millimetres
}

void foveated(Session& session) {
    StereoOptions stereo = session.scene().options();
    stereo.foveated = true;
    warn_if_failed(session.scene().set_options(stereo));
}

void video(Result<Session>& session, const std::uint8_t* bytes) {
    auto sky = session->add_overlay("video", {.projection = OverlayProjection::sphere_360});

    // On the decoder's thread, for each picture:
    warn_if_failed(sky->show(PixelView{.data = bytes, .size = {3840, 1920}, .layout = PixelLayout::bgr}));
}

void input(Result<Session>& session) {
    auto grabbing = session->input().on(Alias::grab, [&](const InputEvent& event) {
        if (event.kind == InputEvent::Kind::on) return pick_up(*event.hand());
        event.cancelled ? drop() : throw_it();
    });

    while (auto frame = session->next_frame()) {
        if (frame->right().just_pressed(Control::trigger)) session->input().vibrate(Role::right_hand, 50ms);
    }
}

void overlay(Result<Session>& session, const Pixels& pixels) {
    auto map = session->add_overlay("map", {.distance = 1.0F, .width = 0.8F});
    if (map) warn_if_failed(map->show(pixels));  // or an image on the GPU
}

void transition(Result<Session>& session, const std::filesystem::path& file, std::unique_ptr<int>& current,
                std::unique_ptr<int>& next) {
    warn_if_failed(session->transitions().start(
        {.work = [&](const auto& progress) { return decode(file, progress); },  // on a thread of its own
         .step = [&] { return upload_a_little(); },                             // each frame, until it returns 1
         .swap = [&] { current = std::move(next); }},
        {.backdrop = {.grid = true}, .caption = "The harbour"}));
}

void settings_menu(Session& session, Window& window) {
    auto menu = vergence::SettingsMenu::create(session, {.file = vergence::default_settings_file("my-program")});
    while (auto frame = session.next_frame()) {
        draw(*frame, menu->settings().wireframe);
        warn_if_failed(window.update(*frame));
        warn_if_failed(menu->update(session, *frame, window.keys()));
        window.set_typing(menu->typing());
        session.set_desktop_pointer(window.pointer());
        warn_if_failed(frame->submit());
    }
}

void panel(Session& session, const std::optional<Frame>& frame, float& speed) {
    auto tools = vergence::Panel::create(session, "tools", {.size = {800, 400}, .overlay = {.width = 0.7F}});
    tools->set_open(true);

    // Once a frame, before submit:
    warn_if_failed(tools->update(*frame, [&] { ImGui::SliderFloat("Speed", &speed, 0, 10); }));
}

void interaction(Result<Session>& session) {
    auto play = vergence::Interaction::create({.cast = cast_ray, .overlap = nearest_thing, .pose_of = pose_of});
    auto driving = session->drive(*play);

    while (auto frame = session->next_frame()) {
        for (const auto& event : play->events()) {
            if (event.kind == vergence::InteractionEvent::Kind::released) launch(event.object, event.motion);
        }
        for (const auto hand : vergence::both_hands) {
            if (const auto held = play->held(hand)) put(held->object, held->pose);
        }
    }
}

void own_hands(Session& session, const std::optional<Frame>& frame) {
    draw_triangles(frame->hand_mesh(), session.rig().matrix());
}

void hints(Session& session) {
    session.set_hand_look({.arms = true});
    warn_if_failed(session.set_hint(Hand::right, Control::trigger, "Fire"));
}

void moving(Result<Session>& session) {
    auto moving = vergence::Interaction::create(vergence::level_floor(), {.stick_teleport = true});
    auto driving = session->drive(*moving);
}

void handling(Result<Interaction>& play, ObjectId rifle, ObjectId holster, ObjectId throttle, const Pose& pivot) {
    warn_if_failed(play->set_handling(rifle, {.two_hands = TwoHands::aim, .grab_distance = 5, .places = {{holster}}}));

    const Mechanism lever{.kind = Mechanism::Kind::hinge, .rest = pivot, .least = 0, .most = 1.2F, .detents = 4};
    warn_if_failed(play->set_handling(throttle, {.mechanism = lever}));
}

void menu_items(Result<SettingsMenu>& menu, float& volume) {
    warn_if_failed(menu->add({.kind = MenuItem::Kind::slider, .name = "volume", .label = "Volume", .value = 0.8F}));
    warn_if_failed(menu->set_hidden("wireframe", true));

    // After each update:
    if (menu->just_changed("volume")) volume = menu->value("volume").value_or(0);
}

void body(const Pose& head, const Pose& grip, Duration elapsed) {
    Arms arms(BodySize::from_height(1.75F));

    // Each frame, in tracking space. Leave out a hand that is not tracked, and its arm hangs at the side.
    arms.update(head, {.right = wrist_from_grip(Hand::right, grip)}, elapsed);
    const Arm& arm = arms[Hand::right];
    draw_arm(arm.shoulder, arm.elbow, arm.wrist);
}

}  // namespace manual
