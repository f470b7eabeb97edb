#pragma once

#include <vergence/session.hpp>

#include "callbacks.hpp"
#include "records.hpp"

namespace vergence::python {

/// What Python knows as a `Session`.
class SessionObject : public Session {
public:
    explicit SessionObject(Session&& session);
    SessionObject(const SessionObject&) = delete;
    SessionObject& operator=(const SessionObject&) = delete;
    ~SessionObject();

    /// Without the GIL, since it waits for a transition's worker.
    void close_and_wait();

    /// Before the interpreter ends.
    static void close_all();

    Callbacks callbacks;  ///< Of loads.
};

/// What Python knows as a `Frame`.
class FrameObject : public Frame {
public:
    explicit FrameObject(Frame&& frame) : Frame(std::move(frame)) {}

    /// With no GIL. It does nothing if the frame has been submitted.
    Result<> end() { return std::exchange(is_ended, true) ? Result<>{} : submit(); }

    bool is_ended = false;
};

/// What Python knows as `Transitions`.
struct TransitionsObject {
    SessionObject* session;
};

// In this order, since a default argument needs its type.
void bind_space(nb::module_& module);
void bind_input(nb::module_& module);
void bind_body(nb::module_& module);
void bind_graphics(nb::module_& module);
void bind_simulator(nb::module_& module);
void bind_transitions(nb::module_& module);
void bind_overlays(nb::module_& module);
void bind_frame(nb::module_& module);
void bind_interaction(nb::module_& module);
void bind_session(nb::module_& module);
void bind_menu(nb::module_& module);

}  // namespace vergence::python
