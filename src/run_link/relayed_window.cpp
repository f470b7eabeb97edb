#include "run_link/relayed_window.hpp"

#include <algorithm>
#include <span>

namespace vergence::detail {
namespace {

std::size_t bytes_of(Extent size) { return std::size_t{4} * size.width * size.height; }

class RelayedWindow final : public DesktopWindow {
public:
    explicit RelayedWindow(std::shared_ptr<RunLink> link) : DesktopWindow({}), link_(std::move(link)) {
        // What was typed before this session began is not for it. The last input still tells how things stand.
        const std::uint32_t written = link_->inputs_written;
        link_->inputs_read = written - std::min(written, 1U);
    }

    bool close_requested() const override { return link_->stop_wanted; }
    void set_height(std::uint32_t pixels) override { link_->wanted_height = pixels; }

private:
    Result<> receive_events() override {
        for (; link_->inputs_read != link_->inputs_written; ++link_->inputs_read) {
            const RelayedInput& sent = link_->inputs[link_->inputs_read % link_->inputs.size()];
            DesktopInput input{.drag = {sent.drag[0], sent.drag[1]}, .wheel = sent.wheel, .hovered = sent.hovered};
            if (sent.has_cursor) input.cursor = {sent.cursor[0], sent.cursor[1]};
            for (std::size_t key = 0; key < sent.down.size(); ++key) {
                input.down[key] = sent.down[key];
                input.went_down[key] = sent.went_down[key];
            }
            note_input(input);
            note_size(sent.window_size);
        }
        return {};
    }

    void request_drawing() override {
        RunLink::Content& content = link_->content;
        if (content.is_full) return;
        take_content(shown_);
        const Pixels none;
        const Pixels& legend = shown_.legend ? *shown_.legend : none;
        if (shown_.picture.rgba.size() + legend.rgba.size() > content.rgba.size()) return;
        std::ranges::copy(legend.rgba, std::ranges::copy(shown_.picture.rgba, content.rgba.begin()).out);
        content.picture = shown_.picture.size;
        content.legend = legend.size;
        content.zoom = shown_.zoom;
        content.is_full = true;
    }

    std::shared_ptr<RunLink> link_;
    Content shown_;
};

}  // namespace

std::unique_ptr<DesktopWindow> relayed_window(std::shared_ptr<RunLink> link) {
    return std::make_unique<RelayedWindow>(std::move(link));
}

Result<> WindowRelay::update() {
    DesktopInput input;
    Result<> polled = window_->poll(input);
    send(input);  // After a failure it lets go of all keys.
    if (!polled) return polled;
    if (const std::uint32_t height = link_->wanted_height.exchange(0); height != 0) window_->set_height(height);
    if (link_->content.is_full) show_content();
    return {};
}

void WindowRelay::send(const DesktopInput& input) {
    const glm::vec2 cursor = input.cursor.value_or(glm::vec2(0.0F));
    RelayedInput relayed{.cursor = {cursor.x, cursor.y},
                         .drag = {input.drag.x, input.drag.y},
                         .wheel = input.wheel,
                         .has_cursor = input.cursor.has_value(),
                         .hovered = input.hovered,
                         .window_size = {std::min(window_->size().width, RunLink::largest_window.width),
                                         std::min(window_->size().height, RunLink::largest_window.height)}};
    for (std::size_t key = 0; key < relayed.down.size(); ++key) {
        relayed.down[key] = input.down[key];
        relayed.went_down[key] = input.went_down[key];
    }

    // While the ring is full, clicks are lost but what is held is not: it still differs when there is room again.
    const std::uint32_t written = link_->inputs_written;
    if (relayed == sent_ || written - link_->inputs_read >= link_->inputs.size()) return;
    link_->inputs[written % link_->inputs.size()] = sent_ = relayed;
    link_->inputs_written = written + 1;
    sent_.went_down = {};
    sent_.drag = {};
    sent_.wheel = 0.0F;
}

void WindowRelay::show_content() {
    RunLink::Content& content = link_->content;
    const auto [picture, legend] = std::pair(content.picture, content.legend);
    if (bytes_of(picture) + bytes_of(legend) <= content.rgba.size()) {
        const auto picture_bytes = std::span(content.rgba).first(bytes_of(picture));
        const auto legend_bytes = std::span(content.rgba).subspan(bytes_of(picture), bytes_of(legend));
        window_->set_legend({legend, {legend_bytes.begin(), legend_bytes.end()}});
        picture_.size = picture;
        picture_.rgba.assign(picture_bytes.begin(), picture_bytes.end());
        window_->show(picture_, content.zoom);
    }
    content.is_full = false;
}

}  // namespace vergence::detail
