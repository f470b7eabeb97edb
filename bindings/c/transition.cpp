#include "values.hpp"

namespace vergence::c {

VERGENCE_HANDLE(vg_progress, const ReportProgress*, 8);

namespace {

Result<> outcome_of(vg_bool succeeded) {
    return succeeded != 0 ? Result<>{} : fail(ErrorCode::load_failed, "the scene could not be loaded");
}

Load load_from(const vg_load& given) {
    const auto with_progress = [user = given.user](auto part) {
        return [=](const ReportProgress& report) {
            vg_progress progress = nullptr;
            create(&progress, [&] { return &report; });
            const vg_bool succeeded = part(user, progress);
            destroy(progress);
            return outcome_of(succeeded);
        };
    };
    Load load;
    if (given.work != nullptr) load.work = with_progress(given.work);
    if (given.blocking != nullptr) load.blocking = with_progress(given.blocking);
    if (given.step != nullptr) {
        load.step = [given] {
            float share = 0.0F;
            return outcome_of(given.step(given.user, &share)).map([&] { return share; });
        };
    }
    if (given.swap != nullptr) load.swap = [given] { given.swap(given.user); };
    return load;
}

TransitionOptions options_from(const vg_transition_options& given) {
    TransitionOptions options{.times = {.fade_out = duration(given.fade_out), .fade_in = duration(given.fade_in)},
                              .backdrop = {from_c(given.color), given.grid != 0},
                              .progress_bar = given.progress_bar != 0};
    if (given.caption != nullptr) options.caption = given.caption;
    if (given.picture != nullptr) options.picture = must(to_pixels(from_c(given.picture)));
    if (given.panorama != nullptr) options.backdrop.skybox.push_back(must(to_pixels(from_c(given.panorama))));
    return options;
}

}  // namespace
}  // namespace vergence::c

using namespace vergence;
using namespace vergence::c;

vg_result vg_default_transition_options(vg_transition_options* options) {
    return call(__func__, [&] {
        const TransitionOptions usual;
        write(vg_transition_options{0, usual.progress_bar, usual.times.fade_out.count(), usual.times.fade_in.count()},
              options);
    });
}

vg_result vg_session_fade_to(vg_session session, vg_vec3 color, float alpha, vg_nanoseconds time) {
    return call(__func__, [&] { must(get(session)->transitions().fade_to({from_c(color), alpha}, duration(time))); });
}

vg_result vg_transition_start(vg_session session, const vg_load* load, const vg_transition_options* options) {
    return call(__func__, [&] {
        must(get(session)->transitions().start(load_from(read(load)),
                                               options != nullptr ? options_from(read(options)) : TransitionOptions{}));
    });
}

vg_result vg_transition_cancel(vg_session session) {
    return call(__func__, [&] { get(session)->transitions().cancel(); });
}

vg_result vg_progress_report(vg_progress progress, float share_done) {
    return call(__func__, [&] { return (**get(progress))(share_done); });
}

vg_result vg_frame_transition_event(vg_frame frame, uint32_t index, vg_transition_event* event) {
    return call(__func__, [&] {
        return write_if(item(get(frame)->transition_events(), index), event, [](const TransitionEvent& own) {
            return vg_transition_event{0, to_c(own.kind), to_c(own.result)};
        });
    });
}
