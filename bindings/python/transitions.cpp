#include <stdexcept>

#include "module.hpp"

namespace vergence::python {
namespace {

/// What `work` and `blocking` get. It may be kept, and then says that the load is over.
class Progress {
public:
    bool report(float share) const {
        return without_gil([&] {
            const std::scoped_lock lock(shared_->mutex);
            return shared_->report != nullptr && (*shared_->report)(share);
        });
    }

    /// With no GIL.
    void set(const ReportProgress* report) const {
        const std::scoped_lock lock(shared_->mutex);
        shared_->report = report;
    }

private:
    struct State {
        std::recursive_mutex mutex;
        const ReportProgress* report = nullptr;
    };
    std::shared_ptr<State> shared_ = std::make_shared<State>();
};

/// On the main thread, as soon as it runs Python again.
void raise_later(const nb::python_error& error) {
    const auto raise = [](void* raised) {
        std::unique_ptr<nb::python_error>(static_cast<nb::python_error*>(raised))->restore();
        return -1;
    };
    Py_AddPendingCall(raise, new nb::python_error(error));
}

/// What a part raises ends the transition, and its text is shown to the user. Ctrl-C and `sys.exit` reach the program
/// too.
template <class Returned, class... Arguments>
Result<Returned> attempt(const Callback& part, const Arguments&... arguments) {
    if (Py_IsInitialized() == 0) return fail(ErrorCode::load_failed, "Python has ended");
    const WithGil held;
    try {
        if constexpr (!std::is_void_v<Returned>)
            return part.call<Returned>(arguments...);
        else
            part.call(arguments...);
    } catch (const nb::python_error& error) {
        if (!error.matches(PyExc_Exception)) raise_later(error);
        return fail(ErrorCode::load_failed,
                    nb::str("{}: {}").format(error.type().attr("__name__"), error.value()).c_str());
    }
    return {};
}

template <class Signature>
using Part = std::optional<Function<Signature>>;

/// What Python knows as a `Load`.
struct LoadObject {
    LoadObject(const Part<void(Progress)>& work, const Part<void(Progress)>& blocking, const Part<float()>& step,
               const Part<void()>& warm_up, const Part<void()>& swap) {
        for (std::size_t i = 0;
             const auto& part : std::array<std::optional<nb::callable>, 5>{work, blocking, step, warm_up, swap}) {
            if (part) parts[i] = callbacks.hold(*part);
            ++i;
        }
    }

    Load converted() const {
        const auto with_progress = [](const Callback& part) {
            return [part](const ReportProgress& report) {
                const Progress progress;
                progress.set(&report);
                Result<> done = attempt<void>(part, progress);
                progress.set(nullptr);
                return done;
            };
        };
        const auto& [work, blocking, step, warm_up, swap] = parts;
        Load load;
        if (work) load.work = with_progress(*work);
        if (blocking) load.blocking = with_progress(*blocking);
        if (step) load.step = [part = *step] { return attempt<float>(part); };
        if (warm_up) load.warm_up = [part = *warm_up] { return attempt<void>(part); };
        if (swap) {
            load.swap = [part = *swap] {
                if (const Result<> done = attempt<void>(part); !done) throw std::runtime_error(done.error().message);
            };
        }
        return load;
    }

    std::array<std::optional<Callback>, 5> parts;
    Callbacks callbacks;
};

Result<> start(TransitionsObject& self, nb::pointer_and_handle<LoadObject> given, const TransitionOptions& options) {
    // The session keeps the Python object for as long as the library keeps the load.
    Load load = given.p->converted();
    load.swap = [kept = self.session->callbacks.hold(given.h), swap = std::move(load.swap)] {
        if (swap) swap();
    };
    return self.session->transitions().start(std::move(load), options);
}

void bind_options(nb::module_& module) {
    ENUMERATION(module, TransitionState, "From loading until the fade-in, frames have no views.", idle, fading_out,
                loading, settling, fading_in);
    ENUMERATION(module, TransitionResult, "How a transition ended.", ok, failed, cancelled);
    const auto event =
        REPORT(module, TransitionEvent, "Every transition has all four kinds, in order.", kind, result, error);
    ENUMERATION(event, TransitionEvent::Kind, "What happened.", started, fade_out, fade_in, finished);
    RECORD(module, TransitionTimes, "Seconds.", fade_out, loading_in, settle, fade_in, loading_out);
    RECORD(module, Backdrop, "What the scene fades to. A skybox is one panorama, or six faces.", color, grid, skybox);
    RECORD(module, LoadingPanel, "Where a loading picture goes, in metres.", width, pose, distance, rise);
    RECORD(module, Launch, "Another program to hand over to. No shell is involved.", program, arguments, folder);

    nb::class_<Progress>(module, "ReportProgress", "Tells how much of a load is done.")
        .def("__call__", &Progress::report, "share"_a, "0 to 1. False means that it was cancelled: return soon.");
    nb::class_<LoadObject>(
        module, "Load", collected<LoadObject>(),
        "What a transition does, in this order: `work` on a thread of its own, `blocking` on this one, "
        "`step` once a frame until it gives 1, `warm_up`, and `swap`, which replaces the scene.")
        .def(nb::init<const Part<void(Progress)>&, const Part<void(Progress)>&, const Part<float()>&,
                      const Part<void()>&, const Part<void()>&>(),
             "work"_a = nb::none(), "blocking"_a = nb::none(), "step"_a = nb::none(), "warm_up"_a = nb::none(),
             "swap"_a = nb::none());
}

}  // namespace

void bind_transitions(nb::module_& module) {
    using Self = TransitionsObject;
    bind_options(module);
    const auto options = FIELDS(TransitionOptions, times, backdrop, picture, caption, picture_panel, progress_bar,
                                bar_empty, bar_full, bar_panel, show_failure_for);
    nb::class_<Self> type(module, "Transitions", "A session's fades and scene changes.");
    def_with_fields<Self&, nb::pointer_and_handle<LoadObject>>(type, "start", options, start, in_turn,
                                                               "It begins in the next frame.", "load"_a, nb::kw_only());
    def_with_fields<Self&, const Launch&>(
        type, "hand_over", options,
        [](Self& self, const Launch& launch, const TransitionOptions& given) {
            return self.session->transitions().hand_over(launch, given);
        },
        in_turn, "Fades out and starts another program.", "launch"_a, nb::kw_only());
    type.def(
            "fade_to",
            [](Self& self, glm::vec4 color, Duration time) { return self.session->transitions().fade_to(color, time); },
            "color"_a, "time"_a, in_turn, "Tints the whole view with linear RGBA. Alpha 0 clears it.")
        .def(
            "cancel", [](Self& self) { self.session->transitions().cancel(); }, in_turn)
        .def_prop_ro(
            "state", [](Self& self) { return self.session->transitions().state(); }, in_turn)
        .def_prop_ro(
            "progress", [](Self& self) { return self.session->transitions().progress(); }, in_turn)
        .def(
            "on",
            [](Self& self, const Function<void(TransitionEvent)>& handler) {
                return Listening::to<const TransitionEvent&>(
                    handler, [&](const auto& converted) { return self.session->transitions().on(converted); });
            },
            "handler"_a, in_turn);
}

}  // namespace vergence::python
