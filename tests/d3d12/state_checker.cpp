#include "d3d12/state_checker.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <span>

// The C interface names the slots of each function table.
#define CINTERFACE
#include <d3d12.h>

namespace test {
namespace {

struct States {
    D3D12_RESOURCE_STATES first;
    D3D12_RESOURCE_STATES now;
};

struct Notes {
    std::map<const void*, States> textures;
    std::map<SIZE_T, ID3D12Resource*> targets;  ///< By descriptor.
    std::vector<std::string> faults;
    std::vector<std::function<void()>> undo;
    int checks = 0;
};

Notes& notes() {
    static Notes all;
    return all;
}

void expect(bool holds, const char* fault) {
    ++notes().checks;
    if (!holds) notes().faults.emplace_back(fault);
}

void expect_state(const ID3D12Resource* texture, D3D12_RESOURCE_STATES state, const char* fault) {
    const auto found = notes().textures.find(texture);
    if (found != notes().textures.end()) expect((found->second.now & state) == state, fault);
}

void note_barrier(const D3D12_RESOURCE_TRANSITION_BARRIER& change) {
    const auto found = notes().textures.find(change.pResource);
    if (found == notes().textures.end()) return;
    expect(change.StateBefore == found->second.now, "a barrier starts from the wrong state");
    expect(change.StateBefore != change.StateAfter, "a barrier changes nothing");
    found->second.now = change.StateAfter;
}

template <class Function>
void overwrite(Function& slot, Function value) {
    DWORD protection = 0;
    VirtualProtect(static_cast<void*>(&slot), sizeof slot, PAGE_EXECUTE_READWRITE, &protection);
    slot = value;
    VirtualProtect(static_cast<void*>(&slot), sizeof slot, protection, &protection);
}

/// Calls `Observer` with the same arguments after each call through `slot`.
template <class Observer, class Return, class... Args>
void watch(Return(STDMETHODCALLTYPE* const& slot)(Args...), Observer /*observer*/) {
    using Function = Return(STDMETHODCALLTYPE*)(Args...);
    static Function real = nullptr;
    real = slot;
    auto* const place = const_cast<Function*>(&slot);
    overwrite<Function>(*place, [](Args... arguments) {
        if constexpr (std::is_void_v<Return>) {
            real(arguments...);
            Observer{}(arguments...);
        } else {
            const Return result = real(arguments...);
            Observer{}(arguments...);
            return result;
        }
    });
    notes().undo.emplace_back([place] { overwrite(*place, real); });
}

void watch_device(const ID3D12DeviceVtbl& table) {
    watch(table.CreateCommittedResource, [](auto, auto, auto, const D3D12_RESOURCE_DESC* description,
                                            D3D12_RESOURCE_STATES state, auto, const auto&, void** made) {
        notes().textures.erase(*made);  // An address can be used again.
        if (description->Dimension == D3D12_RESOURCE_DIMENSION_TEXTURE2D) notes().textures[*made] = {state, state};
    });
    const auto note_target = [](auto, ID3D12Resource* texture, auto, D3D12_CPU_DESCRIPTOR_HANDLE place) {
        notes().targets[place.ptr] = texture;
    };
    watch(table.CreateRenderTargetView, note_target);
    watch(table.CreateDepthStencilView, note_target);
    // Vergence writes these as it records the draw that reads them.
    watch(table.CreateShaderResourceView, [](auto, ID3D12Resource* texture, auto, auto) {
        expect_state(texture, D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE, "a texture is sampled in the wrong state");
    });
}

void expect_color(D3D12_CPU_DESCRIPTOR_HANDLE view) {
    expect_state(notes().targets[view.ptr], D3D12_RESOURCE_STATE_RENDER_TARGET, "colour is drawn in the wrong state");
}

void watch_commands(const ID3D12GraphicsCommandListVtbl& table) {
    watch(table.ResourceBarrier, [](auto, UINT count, const D3D12_RESOURCE_BARRIER* barriers) {
        for (const D3D12_RESOURCE_BARRIER& barrier : std::span(barriers, count)) note_barrier(barrier.Transition);
    });
    watch(table.CopyTextureRegion, [](auto, auto* to, auto, auto, auto, auto* from, auto) {
        expect_state(from->pResource, D3D12_RESOURCE_STATE_COPY_SOURCE, "a copy's source is in the wrong state");
        expect_state(to->pResource, D3D12_RESOURCE_STATE_COPY_DEST, "a copy's target is in the wrong state");
    });
    watch(table.ClearRenderTargetView, [](auto, auto view, auto...) { expect_color(view); });
    watch(table.OMSetRenderTargets, [](auto, UINT count, auto* colors, auto, auto* depth) {
        std::ranges::for_each(std::span(colors, count), expect_color);
        if (depth == nullptr) return;
        expect_state(notes().targets[depth->ptr], D3D12_RESOURCE_STATE_DEPTH_WRITE,
                     "depth is drawn in the wrong state");
    });
}

}  // namespace

StateChecker::StateChecker(void* device, void* commands) {
    notes() = {};
    watch_device(*static_cast<ID3D12Device*>(device)->lpVtbl);
    watch_commands(*static_cast<ID3D12GraphicsCommandList*>(commands)->lpVtbl);
}

StateChecker::~StateChecker() {
    for (const auto& undo : notes().undo) undo();
}

std::vector<std::string> StateChecker::faults() { return notes().faults; }
int StateChecker::checks() { return notes().checks; }

bool StateChecker::all_at_rest() {
    return std::ranges::all_of(notes().textures, [](const auto& each) { return each.second.now == each.second.first; });
}

}  // namespace test
