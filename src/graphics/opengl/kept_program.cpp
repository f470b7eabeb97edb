#include "graphics/opengl/kept_program.hpp"

namespace vergence::detail::opengl {

KeptProgram::KeptProgram(const Functions& gl) : gl_(gl), has_pipelines_(gl.has(Feature::pipelines)) {
    if (!gl.has(Feature::subroutines)) return;
    stages_ = {GL_VERTEX_SHADER, GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER};
    if (gl.version() >= Version{4, 0})
        stages_.insert(stages_.end(), {GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER});
    if (gl.version() >= Version{4, 3}) stages_.push_back(GL_COMPUTE_SHADER);
    subroutines_.resize(stages_.size());
}

void KeptProgram::keep() {
    program_ = static_cast<GLuint>(gl_.integer(GL_CURRENT_PROGRAM));
    GLint is_deleted = GL_FALSE;
    if (program_ != 0) gl_.GetProgramiv(program_, GL_DELETE_STATUS, &is_deleted);
    if (is_deleted == GL_TRUE && has_pipelines_) {
        gl_.GenProgramPipelines(1, &holder_);
        gl_.ActiveShaderProgram(holder_, program_);
    }

    if (stages_.empty()) return;
    const auto pipeline = static_cast<GLuint>(has_pipelines_ ? gl_.integer(GL_PROGRAM_PIPELINE_BINDING) : 0);
    for (std::size_t i = 0; i < stages_.size(); ++i) {
        auto in_stage = static_cast<GLint>(program_);
        if (program_ == 0 && pipeline != 0) gl_.GetProgramPipelineiv(pipeline, stages_[i], &in_stage);
        GLint count = 0;
        // Mesa takes the second question, about a stage that the program lacks, for an error.
        if (in_stage != 0) gl_.GetProgramStageiv(in_stage, stages_[i], GL_ACTIVE_SUBROUTINE_UNIFORMS, &count);
        if (count != 0) gl_.GetProgramStageiv(in_stage, stages_[i], GL_ACTIVE_SUBROUTINE_UNIFORM_LOCATIONS, &count);
        subroutines_[i].resize(count);
        for (GLint place = 0; place < count; ++place)
            gl_.GetUniformSubroutineuiv(stages_[i], place, &subroutines_[i][place]);
    }
}

void KeptProgram::restore() {
    gl_.UseProgram(gl_.IsProgram(program_) == GL_TRUE ? program_ : 0);
    if (holder_ != 0) gl_.DeleteProgramPipelines(1, &holder_);
    holder_ = 0;
    for (std::size_t i = 0; i < stages_.size(); ++i) {
        const std::vector<GLuint>& chosen = subroutines_[i];
        if (!chosen.empty()) gl_.UniformSubroutinesuiv(stages_[i], static_cast<GLsizei>(chosen.size()), chosen.data());
    }
}

}  // namespace vergence::detail::opengl
