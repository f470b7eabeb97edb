#include "api/random_program.hpp"

#include <vergence/openxr.hpp>

namespace test {
namespace {

constexpr int deepest = 3;

const Pose aiming_at_overlays{{0, 1.6F, 0}};

}  // namespace

RandomProgram::RandomProgram(std::uint32_t seed, SessionOptions options, std::function<void(const Frame&)> draw)
    : random_(seed), options_(std::move(options)), draw_(std::move(draw)) {
    const auto extras = std::make_shared<openxr::Extras>();
    extras->on_connect = [this](auto&) { return in_callback("on_connect"), openxr::OwnActions{}; };
    extras->on_disconnect = [this](auto&) { in_callback("on_disconnect"); };
    extras->on_event = [this](auto&) { in_callback("openxr_event"); };
    options_.openxr = extras;
    set_log_sink([this, own = std::this_thread::get_id()](LogLevel, std::string_view) {
        if (std::this_thread::get_id() == own) in_callback("log");
    });
}

RandomProgram::~RandomProgram() {
    is_ending_ = true;
    set_log_sink({});
}

void RandomProgram::run(int calls) {
    while (calls-- > 0) {
        try {
            call();
        } catch (const Thrown&) {
            ++counts_["caught"];
        }
    }
}

void RandomProgram::in_callback(const std::string& kind) {
    if (is_ending_) return;
    ++counts_[kind];
    if (depth_ == deepest || one_in(2)) return;
    ++depth_;
    const bool was_open = session_ && session_->is_open();
    run(1 + static_cast<int>(below(2)));
    if (was_open && !(session_ && session_->is_open())) ++counts_["closed in a callback"];
    --depth_;
    if (one_in(20)) throw Thrown();
}

template <class Slots>
void RandomProgram::drop_or_move(Slots& slots) {
    auto& from = any_of(slots);
    if (one_in(2) || !from) return put(from, std::nullopt);
    put(any_of(slots), std::move(from));  // The moved-from object stays, to be used.
}

void RandomProgram::call() {
    if (!session_ || (!session_->is_open() && one_in(4))) return open();
    switch (below(16)) {
    case 0:
    case 1:
    case 2:
    case 3: return next_frame();
    case 4:
    case 5: return use_session(*session_);
    case 6:
    case 7: return subscribe(*session_);
    case 8:
        if (auto& frame = any_of(frames_)) use_frame(*frame);
        return;
    case 9: return use_overlay();
    case 10: return one_in(3) ? use_panel() : drop_or_move(frames_);
    case 11: return one_in(2) ? start_transition(*session_) : log(LogLevel::info, "from the program");
    case 12: return one_in(3) ? drop_or_move(interactions_) : drop_or_move(subscriptions_);
    default:
        if (const auto user = session_->simulator()) act_as_user(*user);
    }
}

void RandomProgram::open() {
    if (const auto& user = options_.simulator) user->set_running(true);
    auto opened = Session::open(options_);
    if (opened) return ++counts_["opened"], put(session_, std::move(*opened));
    // One that was closed in a callback is still connected until that call returns.
    EXPECT_TRUE(depth_ > 0 || (session_ && session_->is_open())) << opened.error().message;
}

void RandomProgram::next_frame() {
    // With a queue lock it would wait for another thread.
    for (auto& frame : frames_) {
        if (frame && !one_in(200) && (one_in(2) || options_.graphics)) put(frame, std::nullopt);
    }
    auto frame = session_->next_frame();
    if (!frame && session_ && depth_ == 0) session_->close();
    if (!frame) return;
    if (!frame->views().empty()) ++counts_["views"];
    if (one_in(2)) use_frame(*frame);
    put(any_of(frames_), std::move(frame));
}

void RandomProgram::use_session(Session& session) {
    switch (below(depth_ == 0 ? 60 : 20)) {
    case 0: return session.close();
    case 1: return put(session_, std::nullopt);
    case 2: return put(session_, Session(std::move(session)));
    case 3: return void(Session(std::move(session)));
    case 4: return one_in(3) ? session.request_exit() : session.recenter();
    default: break;
    }
    switch (below(10)) {
    case 0: std::ignore = session.start_recording(folder_ / "run.jsonl"); break;
    case 1: EXPECT_TRUE(session.stop_recording()); break;
    case 2: layer_ = session.add_scene({}).value_or(nullptr); break;
    case 3: std::ignore = session.remove_scene(layer_); break;
    case 4: EXPECT_TRUE(session.scene().set_options({.samples = one_in(2) ? 4U : 1U, .stencil = one_in(2)})); break;
    case 5: EXPECT_TRUE(session.input().vibrate(Role::right_hand, 20ms)); break;
    case 6: EXPECT_TRUE(session.rig().turn(0.1F)); break;
    case 7: session.set_desktop_pointer({Ray{aiming_at_overlays.position}, one_in(2), 1.0F}); break;
    case 8: std::ignore = session.locate(Role::head, session.now()); break;
    default: std::ignore = session.play_area();
    }
}

void RandomProgram::subscribe(Session& session) {
    const auto handler = [this](const char* kind) { return [this, kind](const auto&) { in_callback(kind); }; };
    auto& slot = any_of(subscriptions_);
    switch (below(6)) {
    case 0: return put(slot, session.on_event(handler("event")));
    case 1: return put(slot, session.on_poses(handler("poses")));
    case 2: return put(slot, session.input().on(handler("input")));
    case 3: return put(slot, session.transitions().on(handler("transition")));
    case 4:
        if (auto& overlay = any_of(overlays_)) put(slot, overlay->on_mouse(handler("mouse")));
        return;
    default: break;
    }
    Interaction play = must(Interaction::create({
        .cast = [this](const Ray&, float) { return in_callback("query"), std::optional<SurfaceHit>(); },
        .overlap = [this](glm::vec3, float) { return in_callback("query"), Contact{1, true}; },
        .pose_of = [this](ObjectId) { return in_callback("query"), Pose{}; },
    }));
    put(slot, session.drive(play));
    put(any_of(interactions_), std::move(play));
}

void RandomProgram::start_transition(Session& session) {
    if (one_in(4)) return session.transitions().cancel();
    if (one_in(4)) return void(session.transitions().fade_to({1, 0, 0, one_in(2) ? 1 : 0}, 20ms));
    const bool work_throws = one_in(8);
    const auto part = [this](const char* kind) { return in_callback(kind), Result<>{}; };
    std::ignore = session.transitions().start(
        {.work = [work_throws](
                     const ReportProgress& report) { return work_throws ? throw Thrown() : report(1), Result<>{}; },
         .blocking = [part](const ReportProgress& report) { return part("blocking").map([&] { report(0.5F); }); },
         .step = [part] { return part("step").map([] { return 1.0F; }); },
         .warm_up = [part] { return part("warm_up"); },
         .swap = [this] { in_callback("swap"); }},
        {.times = {0s, 0s, 0s, 0s, 0s}, .progress_bar = one_in(4), .show_failure_for = one_in(4) ? 20ms : 0ms});
}

void RandomProgram::use_frame(Frame& frame) {
    EXPECT_LE(frame.devices().size(), max_devices);
    if (one_in(8)) draw_(frame);
    const Result<> sent = frame.submit();
    EXPECT_TRUE(sent || sent.error().code == ErrorCode::call_order) << sent.error().message;
}

void RandomProgram::use_overlay() {
    auto& slot = any_of(overlays_);
    if (!slot || !slot->set_options({.mouse_input = true})) {
        auto added = session_->add_overlay(std::to_string(below(8)), {.mouse_input = true});
        put(slot, added ? std::optional(*added) : std::nullopt);
    }
    if (!slot) return;
    if (one_in(8)) return one_in(2) ? slot->hide() : drop_or_move(overlays_);
    std::ignore = slot->show(card_pixels({one_in(2) ? 4U : 8U, 8}));
}

void RandomProgram::use_panel() {
    auto& slot = any_of(panels_);
    auto& frame = any_of(frames_);
    if (one_in(8)) return drop_or_move(panels_);
    if (slot && frame) {
        slot->set_open(true);
        if (slot->update(*frame, [this] { in_callback("widgets"); })) return;
    }
    if (!session_ || !one_in(3)) return;
    auto made = Panel::create(*session_, "panel" + std::to_string(below(4)), {.size = {64, 64}, .text_size = 12});
    put(slot, made ? std::optional(std::move(*made)) : std::nullopt);
}

void RandomProgram::act_as_user(Simulator& user) {
    constexpr std::array controls{Control::trigger, Control::grip, Control::pad};
    must(user.move(Role::right_hand, aiming_at_overlays));
    switch (below(12)) {
    case 0: return user.set_running(!one_in(4));
    case 1: return user.set_focus(!one_in(4));
    case 2: return user.set_worn(!one_in(4));
    case 3: return void(user.screenshot());
    default:
        one_in(2) ? user.press(Role::right_hand, any_of(controls)) : user.release(Role::right_hand, any_of(controls));
    }
}

}  // namespace test
