#include "graphics/direct3d/shaders.hpp"

#include <string>

#include <d3dcompiler.h>

#include "base/try.hpp"

namespace vergence::detail::direct3d {
namespace {

constexpr std::string_view vertex_code =
#include "mesh.vert.inc"
    ;

constexpr std::string_view pixel_code =
#include "mesh.frag.inc"
    ;

}  // namespace

Result<ComPtr<ID3DBlob>> compile(std::string_view hlsl, const char* profile) {
    const auto compiler = system_function<decltype(&D3DCompile)>("d3dcompiler_47.dll", "D3DCompile");
    if (!compiler) return fail(compiler.error());
    ComPtr<ID3DBlob> code;
    ComPtr<ID3DBlob> errors;
    const HRESULT result =
        (*compiler)(hlsl.data(), hlsl.size(), "vergence", nullptr, nullptr, "main", profile, 0, 0, &code, &errors);
    if (SUCCEEDED(result)) return code;
    if (!errors) return fail(check(result, "D3DCompile").error());
    std::string cause(static_cast<const char*>(errors->GetBufferPointer()), errors->GetBufferSize());
    std::erase(cause, '\0');
    return fail(ErrorCode::graphics_failed, "d3dcompiler_47.dll refused Vergence's shaders: " + cause);
}

Result<MeshShaders> compile_mesh_shaders() {
    MeshShaders shaders;
    VERGENCE_TRY(store(compile(vertex_code, "vs_5_0"), shaders.vertex));
    VERGENCE_TRY(store(compile(pixel_code, "ps_5_0"), shaders.pixel));
    return shaders;
}

}  // namespace vergence::detail::direct3d
