# Generated from schemas/ by `python -m tools.generate`. Do not edit.

from __future__ import annotations

from dataclasses import InitVar
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from aw_contract.models.base import ContractModel
from aw_contract.models.callers import Caller, payload_caller
from aw_contract.models.missing import MISSING, Maybe
from aw_contract_models.models import (
    AgentExecutionPayload,
    BaselineEstimatePayload,
    DetectionResultPayload,
    DynamicWorkflowPayload,
    EngineContext,
    EnginePayload,
    ExperimentAssignmentPayload,
    GateCounts,
    McpCliAuditPayload,
    ModelInventoryPayload,
    ModelPolicy,
    PromptPayload,
    RankedChoice,
    RetryQuestion,
    SessionFormatPayload,
    SkillInventoryPayload,
    Steering,
    SteeringDelivery,
    SubagentFields,
    SubagentRequestPayload,
)
from aw_contract_models.models_1_1 import (
    AgentMetrics,
    CollectionWarningPayload,
    DurableStatePayload,
    EngineRetryPayload,
    EvalResultPayload,
    ExecutionResultPayload,
    ExperimentStatePayload,
    GateItemDecisionPayload,
    GraderManifestPayload,
    GraderResultPayload,
    McpCallPayload,
    McpEventPayload,
    MemoryPushPayload,
    MessagePayload,
    MessageUpdatePayload,
    ModelMetrics,
    OtelPayload,
    RateLimitPayload,
    RoutingConfig,
    RoutingOutcomePayload,
    SkillContextPayload,
    SkillInvokedPayload,
    ToolCompletePayload,
    ToolStartPayload,
    ToolUpdatePayload,
)


class AdmissionPayload(ContractModel):
    """
    An admission service's decision.
    """

    status: Literal["admitted", "ignored", "skipped"]
    """
    The decision.
    """
    maxAiCredits: Maybe[int] = MISSING
    """
    The agent's budget.
    """
    threatDetectionMaxAiCredits: Maybe[int] = MISSING
    """
    Detection's budget.
    """
    evalsMaxAiCredits: Maybe[int] = MISSING
    """
    The evals' budget.
    """


class Attempt(ContractModel):
    """
    One attempt to run the engine.
    """

    attempt: int
    """
    Its number.
    """
    exitCode: int | None
    """
    Its exit status, if it has one.
    """
    failureClasses: list[str]
    """
    The kinds of failure seen.
    """
    attemptId: Maybe[str] = MISSING
    """
    Its id.
    """
    startupAttemptId: Maybe[str] = MISSING
    """
    The start-up attempt that it belongs to.
    """
    reason: Maybe[str] = MISSING
    """
    Why it was made.
    """
    startedAt: Maybe[int] = MISSING
    """
    When it began.
    """
    backoffMs: Maybe[int] = MISSING
    """
    Milliseconds waited before it.
    """
    finishedAt: Maybe[int | None] = MISSING
    """
    When it ended.
    """
    strategy: Maybe[Literal["restart", "resume"]] = MISSING
    """
    How it follows the one before.
    """
    outcome: Maybe[Literal["running", "success", "failure", "cancelled", "interrupted"]] = MISSING
    """
    How it ended.
    """


class CollectedSource(ContractModel):
    """
    One source file.
    """

    component: str
    """
    Its events' component.
    """
    phase: str
    """
    Its events' phase.
    """
    path: str
    """
    Its path from the run's root.
    """
    events: int
    """
    How many events it gave.
    """
    timestampUnit: Maybe[Literal["seconds", "milliseconds", "nanoseconds"]] = MISSING
    """
    The unit of its numeric timestamps.
    """


class CollectionPayload(ContractModel):
    """
    What the collector read.
    """

    sources: list[CollectedSource]
    """
    Each source that existed, empty ones too.
    """
    warnings: int
    """
    Warnings of the collector and its sources.
    """
    untimedEvents: int
    """
    Source events without a usable timestamp.
    """
    absentComponents: list[str]
    """
    Components for which nothing was found.
    """


class DailyCreditsPayload(ContractModel):
    """
    The check of the daily budget.
    """

    status: Literal[
        "disabled", "skipped", "under_budget", "exceeded", "structural_error", "transient_error"
    ]
    """
    The result.
    """
    exceeded: Maybe[bool] = MISSING
    """
    Whether the budget is spent.
    """
    total: Maybe[int | float] = MISSING
    """
    Credits used.
    """
    estimated: Maybe[int | float] = MISSING
    """
    Credits estimated.
    """
    threshold: Maybe[int | float] = MISSING
    """
    The budget.
    """


class EndpointMismatchPayload(ContractModel):
    """
    A model does not speak the wire API in use.
    """

    category: Literal["model_endpoint_mismatch"]
    """
    The failure's category.
    """
    phase: Literal["startup", "runtime"]
    """
    When it was found.
    """
    configured_model: str
    """
    The name in the workflow.
    """
    resolved_model: str
    """
    The model found.
    """
    wire_api: str
    """
    The wire API in use.
    """
    wire_api_source: str
    """
    What chose that API.
    """
    detail: str
    """
    What is wrong.
    """
    fix: str
    """
    What to do.
    """
    supported_endpoints: list[str]
    """
    The model's wire APIs.
    """
    model: Maybe[str] = MISSING
    """
    The model in the failed request.
    """
    endpoint: Maybe[str] = MISSING
    """
    The endpoint of the failed request.
    """


class FirewallEventPayload(ContractModel):
    """
    A firewall log line of no other type.
    """

    event: Maybe[str | None] = MISSING
    """
    The line's own kind.
    """
    level: Maybe[str | None] = MISSING
    """
    Its log level.
    """
    status: Maybe[int | float | str | None] = MISSING
    """
    An HTTP status or a word.
    """
    message: Maybe[str | None] = MISSING
    """
    Its text.
    """
    reason: Maybe[str | None] = MISSING
    """
    Why it happened.
    """
    requestId: Maybe[str | None] = MISSING
    """
    The request that it concerns.
    """


class FirewallSteeringPayload(FirewallEventPayload):
    """
    A budget notice.
    """

    threshold: Maybe[int | float | None] = MISSING
    """
    The percentage used; null for little_left.
    """
    trigger: Maybe[str | None] = MISSING
    """
    Why the notice was sent.
    """
    conversation: Maybe[str | None] = MISSING
    """
    The conversation that got it.
    """


class GateItem(ContractModel):
    """
    One gated item.
    """

    output_id: str
    """
    The item.
    """
    gate_decision: Literal["apply", "hold", "review", "stage", "drop"]
    """
    The decision.
    """
    decision_reason: Maybe[str] = MISSING
    """
    The grounds for it.
    """
    item_sha256: Maybe[str] = MISSING
    """
    The item's hash.
    """


class HarnessAttemptPayload(Attempt):
    """
    An attempt began or ended.
    """

    layer: Literal["harness", "startup"]
    """
    Which retry loop made it.
    """


class HttpAccessPayload(ContractModel):
    """
    One request through the firewall.
    """

    host: Maybe[str | None] = MISSING
    """
    The host asked for.
    """
    method: Maybe[str | None] = MISSING
    """
    The HTTP method.
    """
    status: Maybe[int | float | str | None] = MISSING
    """
    The HTTP status, as the source wrote it.
    """
    decision: Maybe[str | None] = MISSING
    """
    Whether the firewall let it through.
    """
    bytes: Maybe[int | float | None] = MISSING
    """
    The size of the response.
    """
    durationMs: Maybe[int | float | None] = MISSING
    """
    Milliseconds that it took.
    """


class JobResultPayload(ContractModel):
    """
    How one job ended.
    """

    jobId: str
    """
    The job.
    """
    result: Literal["success", "failure", "cancelled", "skipped"]
    """
    Its result.
    """
    durationMs: Maybe[int] = MISSING
    """
    Milliseconds that it ran.
    """


class McpServer(ContractModel):
    """
    A configured server.
    """

    serverName: str
    """
    Its name.
    """
    transport: Maybe[Literal["stdio", "http", "sse", "streamable-http"]] = MISSING
    """
    How it is reached.
    """
    required: Maybe[bool] = MISSING
    """
    Whether the run needs it.
    """
    tools: Maybe[list[str]] = MISSING
    """
    The tools allowed.
    """


class ModelResolutionPayload(ContractModel):
    """
    How a configured model name was resolved.
    """

    engine: str
    """
    The engine.
    """
    role: str
    """
    What the model is for.
    """
    configured_model: str
    """
    The name in the workflow.
    """
    resolved_model: str | None
    """
    The model found; null exactly on failure.
    """
    provider: str | None
    """
    Its adapter.
    """
    status: Literal["resolved", "exact", "failed"]
    """
    The outcome.
    """
    cause: Literal["model_unavailable", "catalog_unavailable", "unsupported_endpoint"] | None
    """
    Why it failed; null otherwise.
    """


class PluginInstallationPayload(ContractModel):
    """
    A plugin was installed.
    """

    plugin: str
    """
    The plugin.
    """
    repository: str
    """
    Its repository.
    """
    ref: str
    """
    Its git ref.
    """
    path: str
    """
    Its path there.
    """
    status: Literal["installed"]
    """
    The outcome.
    """


class Provenance(ContractModel):
    """
    Where the collector found an event.
    """

    component: str
    """
    The part of the run that produced it, such as `agent` or `firewall`.
    """
    phase: str
    """
    The job or stage, such as `agent`, `detection` or `evals`.
    """
    path: str
    """
    The source file, relative to the run's root.
    """
    index: int
    """
    The event's position in its source, from 0. Not a line number; gaps occur.
    """
    timestampMs: Maybe[int | float] = MISSING
    """
    The event's timestamp in epoch milliseconds, if it parses.
    """
    native: Maybe[Any] = MISSING
    """
    The provenance that the source event already had.
    """


class RefusalPayload(MessagePayload):
    """
    The model or a filter declined.
    """

    reason: Literal["refusal", "content_filter"]
    """
    Who declined.
    """
    partial: Maybe[bool] = MISSING
    """
    Whether some content came first.
    """
    policyCategory: Maybe[str | None] = MISSING
    """
    The policy that applied.
    """
    explanation: Maybe[str | None] = MISSING
    """
    The provider's explanation.
    """


class SafeOutputPayload(ContractModel):
    """
    A write that the agent asked for.
    """

    type: Maybe[Any] = MISSING
    """
    The kind of write.
    """
    status: Maybe[Any] = MISSING
    """
    What became of it.
    """
    messageIndex: Maybe[int] = MISSING
    """
    Its position among the agent's outputs.
    """
    staged: Maybe[bool] = MISSING
    """
    Whether it was only previewed.
    """
    output_id: Maybe[str] = MISSING
    """
    Its id.
    """
    execution_trace: Maybe[str] = MISSING
    """
    The trace of its execution.
    """
    operation_outcome: Maybe[Literal["indeterminate"]] = MISSING
    """
    Set when its effect is unknown.
    """
    authorization: Maybe[dict[str, Any]] = MISSING
    """
    The decision that allowed or refused it.
    """


class SessionErrorPayload(EngineContext):
    """
    The engine reported an error.
    """

    error: Maybe[Any] = MISSING
    """
    The error as the engine gave it.
    """
    message: Maybe[str | None] = MISSING
    """
    Its text.
    """
    content: Maybe[Any] = MISSING
    """
    Content that came with it.
    """
    code: Maybe[int | float | str | None] = MISSING
    """
    The engine's code for it.
    """
    statusCode: Maybe[int | float | str | None] = MISSING
    """
    An HTTP status.
    """
    errorType: Maybe[str | None] = MISSING
    """
    Its kind.
    """
    model: Maybe[str | None] = MISSING
    """
    The model in use.
    """
    severity: Maybe[str | None] = MISSING
    """
    How grave it is.
    """
    status: Maybe[int | float | str | None] = MISSING
    """
    An HTTP status or a word.
    """
    sourceType: Maybe[str | None] = MISSING
    """
    The engine's own type for this event.
    """
    exitCode: Maybe[int | float | None] = MISSING
    """
    The process's exit status.
    """


class SessionInfoPayload(EngineContext):
    """
    A notice from the engine.
    """

    message: Maybe[Any] = MISSING
    """
    The notice.
    """
    content: Maybe[Any] = MISSING
    """
    Content that came with it.
    """
    model: Maybe[str | None] = MISSING
    """
    The model in use.
    """
    status: Maybe[int | float | str | None] = MISSING
    """
    The state that it reports.
    """
    sourceType: Maybe[str | None] = MISSING
    """
    The engine's own type for this event.
    """
    role: Maybe[str | None] = MISSING
    """
    The role of the message concerned.
    """
    messageId: Maybe[str | None] = MISSING
    """
    The message concerned.
    """
    toolCallId: Maybe[str | None] = MISSING
    """
    The tool call concerned.
    """
    toolName: Maybe[str | None] = MISSING
    """
    The tool concerned.
    """
    usageSnapshot: Maybe[dict[str, Any] | None] = MISSING
    """
    Usage so far. Not to be added to other figures.
    """
    estimatedTokens: Maybe[int | float | None] = MISSING
    """
    The engine's estimate of tokens so far.
    """
    estimatedTokensDelta: Maybe[int | float | None] = MISSING
    """
    The change in that estimate.
    """
    cwd: Maybe[str | None] = MISSING
    """
    The working directory.
    """
    branch: Maybe[str | None] = MISSING
    """
    The git branch.
    """
    kind: Maybe[str | None] = MISSING
    """
    The kind of notice.
    """
    rateLimitInfo: Maybe[dict[str, Any] | None] = MISSING
    """
    The provider's rate limit.
    """
    isAuthenticating: Maybe[bool | None] = MISSING
    """
    Whether the engine is signing in.
    """
    output: Maybe[Any] = MISSING
    """
    Output that came with it.
    """


class SessionStartPayload(EngineContext):
    """
    An engine session began. Each retry has its own.
    """

    sourceEngine: Maybe[str] = MISSING
    """
    The engine, such as `copilot` or `pi`.
    """
    model: Maybe[str] = MISSING
    """
    The main agent's model.
    """
    cwd: Maybe[str] = MISSING
    """
    The working directory.
    """
    reasoningEffort: Maybe[str | None] = MISSING
    """
    The main agent's reasoning effort.
    """
    agentVersion: Maybe[str] = MISSING
    """
    The engine's version.
    """
    provider: Maybe[str] = MISSING
    """
    The model's provider.
    """


class SkillConflictPayload(ContractModel):
    """
    Two skills collide.
    """

    name: str
    """
    The name that they share.
    """
    kind: Literal["name_collision", "scope_collision"]
    """
    How they collide.
    """
    sources: list[str]
    """
    Where each came from.
    """


class SubagentOutcomeFields(SubagentFields):
    """
    What the end of a sub-agent may say.
    """

    outcome: Maybe[str | None] = MISSING
    """
    How it ended.
    """
    durationMs: Maybe[int | float] = MISSING
    """
    Milliseconds that it ran.
    """
    totalTokens: Maybe[int] = MISSING
    """
    The engine's count of its tokens.
    """
    totalToolCalls: Maybe[int] = MISSING
    """
    How many tools it called.
    """


class SubagentSelectedPayload(SubagentFields):
    """
    A sub-agent's definition was chosen.
    """

    tools: Maybe[Any] = MISSING
    """
    The tools that it may use.
    """
    selectedModel: Maybe[str | None] = MISSING
    """
    The model chosen for it.
    """
    resolvedModel: Maybe[str | None] = MISSING
    """
    The model after aliases.
    """
    modelSelectionSource: Maybe[str | None] = MISSING
    """
    What chose the model.
    """


class SubagentStartedPayload(SubagentFields):
    """
    A sub-agent began. It may have no end.
    """

    workflowRunId: Maybe[str | None] = MISSING
    """
    The Copilot workflow run that it belongs to.
    """
    agentType: Maybe[str | None] = MISSING
    """
    The engine's kind of agent.
    """
    parentId: Maybe[str | None] = MISSING
    """
    The agent that started it.
    """
    resolvedModel: Maybe[str | None] = MISSING
    """
    The model after aliases.
    """
    modelSelectionSource: Maybe[str | None] = MISSING
    """
    What chose the model.
    """
    executionMode: Maybe[str | None] = MISSING
    """
    How it runs, such as `sync`.
    """
    spawnDepth: Maybe[int] = MISSING
    """
    How deeply it is nested.
    """


class TaskCompletePayload(EngineContext):
    """
    The agent said that its task is done.
    """

    success: Maybe[bool | None] = MISSING
    """
    Whether it says that it succeeded.
    """
    summary: Maybe[Any] = MISSING
    """
    Its summary, unless that was text.
    """


class UpstreamErrorPayload(ContractModel):
    """
    An error response from a provider.
    """

    requestId: Maybe[str] = MISSING
    """
    The proxy's id of the request.
    """
    provider: Maybe[str] = MISSING
    """
    The adapter.
    """
    model: Maybe[str] = MISSING
    """
    The model asked for.
    """
    httpStatus: Maybe[int] = MISSING
    """
    The response's status.
    """
    errorCode: Maybe[str] = MISSING
    """
    The provider's error code.
    """
    errorType: Maybe[str] = MISSING
    """
    The provider's error type.
    """
    errorParam: Maybe[str] = MISSING
    """
    The parameter that the provider blamed.
    """


class Usage(ContractModel):
    """
    Token counts. An absent count is unknown.
    """

    totalTokens: Maybe[int] = MISSING
    """
    The source's own total; never computed.
    """
    inputTokens: Maybe[int] = MISSING
    """
    Prompt tokens.
    """
    outputTokens: Maybe[int] = MISSING
    """
    Generated tokens.
    """
    reasoningOutputTokens: Maybe[int] = MISSING
    """
    Tokens spent on reasoning.
    """
    cacheReadInputTokens: Maybe[int] = MISSING
    """
    Prompt tokens read from the cache.
    """
    cacheCreationInputTokens: Maybe[int] = MISSING
    """
    Prompt tokens written to the cache.
    """
    inputTokensIncludeCache: Maybe[bool] = MISSING
    """
    Whether inputTokens includes the two cache counts.
    """
    overflowedTokens: Maybe[list[str]] = MISSING
    """
    The counts that were too large to hold.
    """


class WorkflowInfoPayload(ContractModel):
    """
    Which workflow ran, where and with what.
    """

    engineId: Maybe[Any] = MISSING
    """
    The engine.
    """
    engineHarness: Maybe[Literal["copilot-cli", "copilot-sdk"]] = MISSING
    """
    How Copilot was run.
    """
    model: Maybe[Any] = MISSING
    """
    The configured model.
    """
    cliVersion: Maybe[Any] = MISSING
    """
    The gh-aw release.
    """
    awfVersion: Maybe[Any] = MISSING
    """
    The AWF release.
    """
    workflow: Maybe[Any] = MISSING
    """
    The workflow's name.
    """
    repository: Maybe[Any] = MISSING
    """
    The repository, as owner/name.
    """
    runId: Maybe[int | float | str | None] = MISSING
    """
    The Actions run.
    """
    runAttempt: Maybe[int | float | str | None] = MISSING
    """
    The run's attempt.
    """
    modelRouting: Maybe[dict[str, Any]] = MISSING
    """
    What routing chose.
    """
    modelSelection: Maybe[dict[str, Any]] = MISSING
    """
    How the model was resolved.
    """
    awContext: Maybe[dict[str, Any]] = MISSING
    """
    The context that a calling workflow passed.
    """
    episode: Maybe[dict[str, Any] | None] = MISSING
    """
    The chain of runs that this one belongs to.
    """


class WorkflowRunSettledPayload(ContractModel):
    """
    A Copilot workflow run ended.
    """

    runId: Maybe[str | None] = MISSING
    """
    Copilot's id of the run.
    """
    status: Maybe[str | None] = MISSING
    """
    How it ended.
    """
    consumedNanoAiu: Maybe[int | float] = MISSING
    """
    Its cost; 10^9 is one credit.
    """
    consumedSubagents: Maybe[int] = MISSING
    """
    How many sub-agents it used.
    """
    elapsedMs: Maybe[int | float] = MISSING
    """
    Milliseconds that it ran.
    """
    failureType: Maybe[str | None] = MISSING
    """
    The kind of failure.
    """


class WorkflowRunStartedPayload(ContractModel):
    """
    A Copilot workflow run began.
    """

    runId: Maybe[str | None] = MISSING
    """
    Copilot's id of the run.
    """
    workflowName: Maybe[str | None] = MISSING
    """
    The Copilot workflow.
    """
    attempt: Maybe[int] = MISSING
    """
    The attempt's number.
    """


class WorkflowRunUpdatedPayload(ContractModel):
    """
    A Copilot workflow run changed.
    """

    runId: Maybe[str | None] = MISSING
    """
    Copilot's id of the run.
    """
    revision: Maybe[int] = MISSING
    """
    The change's number.
    """


class SessionEvent(ContractModel):
    """
    One line of gh-aw's unified session, aw_session.jsonl.
    """

    type: str
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: Any
    """
    The payload, which the type selects.
    """
    provenance: Provenance
    """
    Where the collector found the event.
    """
    timestamp: Maybe[int | float | str | None] = MISSING
    """
    The source's own time, unchanged. It may not parse.
    """
    id: Maybe[str] = MISSING
    """
    The engine's id of the event. Not unique.
    """
    parentId: Maybe[str | None] = MISSING
    """
    The engine's id of the event before it.
    """
    agentId: Maybe[str | None] = MISSING
    """
    The sub-agent invocation, not its name.
    """
    ephemeral: Maybe[Any] = MISSING
    """
    The engine's mark for events that it does not store.
    """


class GateDecisionPayload(ContractModel):
    """
    The write gate's verdict. Empty if its source was invalid.
    """

    verdict: Maybe[Literal["allow", "deny", "partial"]] = MISSING
    """
    The verdict.
    """
    reason: Maybe[str] = MISSING
    """
    The grounds for it.
    """
    integrity: Maybe[Literal["verified", "failed", "unknown"]] = MISSING
    """
    Whether the manifest was intact.
    """
    conclusionCheck: Maybe[Literal["verified", "failed", "unknown"]] = MISSING
    """
    Whether the conclusion job confirmed it.
    """
    manifestDigest: Maybe[str] = MISSING
    """
    The manifest's hash.
    """
    failureCategory: Maybe[Literal["write_gate_violation"]] = MISSING
    """
    The failure's category.
    """
    counts: Maybe[GateCounts] = MISSING
    """
    Items by decision.
    """
    items: Maybe[list[GateItem]] = MISSING
    """
    Each gated item.
    """


class HarnessDecisionPayload(ContractModel):
    """
    A decision on whether to retry.
    """

    proposedAttempt: int
    """
    The attempt in question.
    """
    outcome: Literal["allow", "deny", "unknown"]
    """
    The decision.
    """
    questions: list[RetryQuestion]
    """
    The questions asked.
    """
    latencyMs: int
    """
    Milliseconds that deciding took.
    """
    timestamp: int
    """
    When it was decided.
    """
    avoidedInvocation: bool
    """
    True exactly when the outcome is deny.
    """
    error: Maybe[str] = MISSING
    """
    Why no decision could be had.
    """
    startupAttemptId: Maybe[str] = MISSING
    """
    The start-up attempt that it belongs to.
    """


class HarnessRetryPayload(ContractModel):
    """
    All the attempts of a run.
    """

    attempts: int
    """
    How many there were.
    """
    exitCode: int | None
    """
    The last exit status.
    """
    attemptResults: list[Attempt]
    """
    Each attempt.
    """
    startupAttemptResults: Maybe[list[Attempt]] = MISSING
    """
    Each start-up attempt.
    """
    decisionResults: Maybe[list[HarnessDecisionPayload]] = MISSING
    """
    Each decision on a retry.
    """


class McpConfigurationPayload(ContractModel):
    """
    The servers that were configured.
    """

    servers: list[McpServer]
    """
    Each server.
    """


class ModelConfigPayload(ContractModel):
    """
    The workflow's model settings.
    """

    routing: RoutingConfig
    """
    Whether and how to route.
    """
    models: Maybe[ModelPolicy] = MISSING
    """
    Which models may be used.
    """
    maxAiCredits: Maybe[int] = MISSING
    """
    The run's budget.
    """
    maxAiCreditsSource: Maybe[Literal["frontmatter", "default", "admission"]] = MISSING
    """
    What set the budget.
    """
    baselineModel: Maybe[str] = MISSING
    """
    The model that costs are compared with.
    """


class ModelRoutingPayload(ContractModel):
    """
    One step of the proxy's choice of a model.
    """

    schema_: Annotated[Maybe[str | None], Field(alias="schema")] = MISSING
    """
    The AWF release that wrote the record.
    """
    stage: Maybe[str | None] = MISSING
    """
    The step of routing, such as `classification`, `selection` or `request`.
    """
    purpose: Maybe[str | None] = MISSING
    """
    The routed request's purpose. Join on requestId for the other caller fields.
    """
    attempt: Maybe[int | None] = MISSING
    """
    The attempt's number.
    """
    classifierModel: Maybe[str | None] = MISSING
    """
    The model that classified the task.
    """
    classifierEffort: Maybe[str | None] = MISSING
    """
    The classifier's reasoning effort.
    """
    classifierAttempts: Maybe[int | None] = MISSING
    """
    How many calls classification took.
    """
    degradedClassification: Maybe[bool | None] = MISSING
    """
    Whether routing went on without a usable classification.
    """
    degradedReason: Maybe[str | None] = MISSING
    """
    Why it did.
    """
    labels: Maybe[dict[str, Any] | None] = MISSING
    """
    What the classifier said about the task.
    """
    mode: Maybe[str | None] = MISSING
    """
    The routing mode.
    """
    objective: Maybe[dict[str, Any] | None] = MISSING
    """
    What routing optimised.
    """
    provider: Maybe[str | None] = MISSING
    """
    The adapter.
    """
    selectedId: Maybe[str | None] = MISSING
    """
    The id of the chosen option.
    """
    selectedProvider: Maybe[str | None] = MISSING
    """
    The chosen adapter.
    """
    selectedModel: Maybe[str | None] = MISSING
    """
    The chosen model.
    """
    selectedEffort: Maybe[str | None] = MISSING
    """
    The chosen reasoning effort.
    """
    wireModel: Maybe[str | None] = MISSING
    """
    The chosen model's name on the wire.
    """
    endpoint: Maybe[str | None] = MISSING
    """
    The wire API.
    """
    selectedEndpoint: Maybe[str | None] = MISSING
    """
    The chosen wire API.
    """
    router: Maybe[dict[str, Any] | None] = MISSING
    """
    The router's name and version.
    """
    latencyMs: Maybe[int | float | None] = MISSING
    """
    Milliseconds that routing took.
    """
    eligibleChoices: Maybe[int | None] = MISSING
    """
    How many options could be chosen.
    """
    catalogueOverlap: Maybe[int | None] = MISSING
    """
    How many options the provider's catalogue also had.
    """
    rankedChoices: Maybe[list[RankedChoice]] = MISSING
    """
    The options, best first.
    """
    requestId: Maybe[str | None] = MISSING
    """
    The proxy's id of the request.
    """
    routed: Maybe[str | None] = MISSING
    """
    `as_selected` or `deviated`.
    """
    deviations: Maybe[list[str] | None] = MISSING
    """
    What differed from the selection.
    """
    requestedModel: Maybe[str | None] = MISSING
    """
    The model that the client asked for.
    """
    requestedEffort: Maybe[str | None] = MISSING
    """
    The effort that the client asked for.
    """
    requestedEndpoint: Maybe[str | None] = MISSING
    """
    The wire API that the client called.
    """
    upstreamEndpoint: Maybe[str | None] = MISSING
    """
    The wire API that the proxy called.
    """
    outcome: Maybe[str | None] = MISSING
    """
    How the request ended.
    """
    status: Maybe[int | None] = MISSING
    """
    The request's HTTP status.
    """
    unavailable: Maybe[list[str]] = MISSING
    """
    What the proxy could not observe.
    """
    code: Maybe[str | None] = MISSING
    """
    Why routing failed.
    """
    phase: Maybe[str | None] = MISSING
    """
    The proxy's phase at the failure, such as `bootstrap`.
    """
    errorCode: Maybe[str] = MISSING
    """
    The failure's code.
    """
    errorType: Maybe[str] = MISSING
    """
    The failure's type.
    """
    errorSource: Maybe[Literal["upstream", "awf"]] = MISSING
    """
    Who raised the failure.
    """
    field_schema: Annotated[Maybe[str | None], Field(alias="_schema")] = MISSING
    """
    AWF's spelling of schema, kept by older collectors.
    """
    ranked_choices: Maybe[list[dict[str, Any]] | None] = MISSING
    """
    AWF's form of rankedChoices, kept by older collectors.
    """
    classifier_model: Maybe[str | None] = MISSING
    """
    AWF's spelling of classifierModel, kept by older collectors.
    """
    classifier_effort: Maybe[str | None] = MISSING
    """
    AWF's spelling of classifierEffort, kept by older collectors.
    """
    classifier_attempts: Maybe[int | None] = MISSING
    """
    AWF's spelling of classifierAttempts, kept by older collectors.
    """
    degraded_classification: Maybe[bool | None] = MISSING
    """
    AWF's spelling of degradedClassification, kept by older collectors.
    """
    degraded_reason: Maybe[str | None] = MISSING
    """
    AWF's spelling of degradedReason, kept by older collectors.
    """
    selected_id: Maybe[str | None] = MISSING
    """
    AWF's spelling of selectedId, kept by older collectors.
    """
    selected_provider: Maybe[str | None] = MISSING
    """
    AWF's spelling of selectedProvider, kept by older collectors.
    """
    selected_model: Maybe[str | None] = MISSING
    """
    AWF's spelling of selectedModel, kept by older collectors.
    """
    selected_effort: Maybe[str | None] = MISSING
    """
    AWF's spelling of selectedEffort, kept by older collectors.
    """
    selected_endpoint: Maybe[str | None] = MISSING
    """
    AWF's spelling of selectedEndpoint, kept by older collectors.
    """
    wire_model: Maybe[str | None] = MISSING
    """
    AWF's spelling of wireModel, kept by older collectors.
    """
    latency_ms: Maybe[int | float | None] = MISSING
    """
    AWF's spelling of latencyMs, kept by older collectors.
    """
    eligible_choices: Maybe[int | None] = MISSING
    """
    AWF's spelling of eligibleChoices, kept by older collectors.
    """
    catalogue_overlap: Maybe[int | None] = MISSING
    """
    AWF's spelling of catalogueOverlap, kept by older collectors.
    """
    request_id: Maybe[str | None] = MISSING
    """
    AWF's spelling of requestId, kept by older collectors.
    """
    requested_model: Maybe[str | None] = MISSING
    """
    AWF's spelling of requestedModel, kept by older collectors.
    """
    requested_effort: Maybe[str | None] = MISSING
    """
    AWF's spelling of requestedEffort, kept by older collectors.
    """
    requested_endpoint: Maybe[str | None] = MISSING
    """
    AWF's spelling of requestedEndpoint, kept by older collectors.
    """
    upstream_endpoint: Maybe[str | None] = MISSING
    """
    AWF's spelling of upstreamEndpoint, kept by older collectors.
    """
    if TYPE_CHECKING:
        _alias_of_schema_: InitVar[Maybe[str | None]] = Field(default=MISSING, alias="schema")
        _alias_of_field_schema: InitVar[Maybe[str | None]] = Field(default=MISSING, alias="_schema")


class SafeOutputErrorPayload(SafeOutputPayload):
    """
    A write failed.
    """

    errors: Maybe[list[Any]] = MISSING
    """
    Each failure.
    """


class SubagentCompletedPayload(SubagentOutcomeFields):
    """
    A sub-agent finished.
    """

    firstDispatchedModel: Maybe[str | None] = MISSING
    """
    The model of its first request.
    """
    cancelled: Maybe[bool] = MISSING
    """
    Whether it was stopped.
    """


class SubagentConfiguredPayload(SubagentFields):
    """
    A sub-agent's settings.
    """

    contextTier: Maybe[str | None] = MISSING
    """
    Its context window tier.
    """
    reasoningEffort: Maybe[str | None] = MISSING
    """
    Its reasoning effort.
    """
    multiTurn: Maybe[bool] = MISSING
    """
    Whether it takes further turns.
    """


class SubagentFailedPayload(SubagentOutcomeFields):
    """
    A sub-agent failed.
    """

    errorCode: Maybe[str | None] = MISSING
    """
    The cause, such as `SUBAGENT_MODEL_UNAVAILABLE`.
    """
    error: Maybe[Any] = MISSING
    """
    The engine's account of it.
    """


class TokenUsagePayload(ContractModel):
    """
    One model request, projected from the proxy's record.
    """

    provider: Maybe[str] = MISSING
    """
    The adapter that served the call.
    """
    model: Maybe[str] = MISSING
    """
    The model that served the call.
    """
    purpose: Maybe[str] = MISSING
    """
    `agent`, `subagent`, or one of AWF's own. Absent means unknown.
    """
    agentName: Maybe[str] = MISSING
    """
    The sub-agent definition that the caller declared.
    """
    callerSource: Maybe[Literal["awf", "caller_header"]] = MISSING
    """
    Who set the purpose.
    """
    path: Maybe[str] = MISSING
    """
    The request's URL path and query.
    """
    xInitiator: Maybe[str] = MISSING
    """
    The `X-Initiator` header. It does not tell main from sub-agent.
    """
    requestId: Maybe[str] = MISSING
    """
    The request's id. It can repeat.
    """
    status: Maybe[int] = MISSING
    """
    The response's status.
    """
    aic: Maybe[int | float] = MISSING
    """
    What this call cost, in AI credits. Absent means unpriced.
    """
    totalAic: Maybe[int | float] = MISSING
    """
    The proxy process's running total.
    """
    premiumRequests: Maybe[int | float] = MISSING
    """
    Premium requests charged. AWF does not write it.
    """
    durationMs: Maybe[int | float] = MISSING
    """
    Milliseconds from the request's start to the response's end.
    """
    steering: Maybe[Steering] = MISSING
    """
    A budget notice added to this request.
    """
    steeringDelivery: Maybe[SteeringDelivery] = MISSING
    """
    The delivery of a budget notice.
    """
    usage: Maybe[Usage | None] = MISSING
    """
    The token counts.
    """

    @property
    def caller(self) -> Caller | None:
        """Who the line itself says made the request. None if it does not say."""
        return payload_caller(self)


class UsageReportPayload(TokenUsagePayload, EngineContext):
    """
    Usage from a source other than the agent's or detection's proxy log. It can overlap with other figures.
    """

    stepIndex: Maybe[int] = MISSING
    """
    The engine's step.
    """

    @property
    def caller(self) -> Caller | None:
        """Who the line itself says made the request. None if it does not say."""
        return payload_caller(self)


class FirewallTokenUsageEvent(SessionEvent):
    """
    A `firewall.token_usage` event.
    """

    type: Literal["firewall.token_usage"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: TokenUsagePayload

    @property
    def caller(self) -> Caller | None:
        """Who the line itself says made the request. None if it does not say."""
        return self.data.caller


class UsageReportEvent(SessionEvent):
    """
    A `usage.report` event.
    """

    type: Literal["usage.report"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: UsageReportPayload

    @property
    def caller(self) -> Caller | None:
        """Who the line itself says made the request. None if it does not say."""
        return self.data.caller


class FirewallHttpAccessEvent(SessionEvent):
    """
    A `firewall.http_access` event.
    """

    type: Literal["firewall.http_access"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: HttpAccessPayload


class FirewallEvent(SessionEvent):
    """
    A `firewall.event` event.
    """

    type: Literal["firewall.event"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: FirewallEventPayload


class FirewallSteeringEvent(SessionEvent):
    """
    A `firewall.steering` event.
    """

    type: Literal["firewall.steering"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: FirewallSteeringPayload


class FirewallUpstreamErrorEvent(SessionEvent):
    """
    A `firewall.upstream_error` event.
    """

    type: Literal["firewall.upstream_error"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: UpstreamErrorPayload


class FirewallModelRoutingEvent(SessionEvent):
    """
    A `firewall.model_routing` event.
    """

    type: Literal["firewall.model_routing"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ModelRoutingPayload


class SubagentStartedEvent(SessionEvent):
    """
    A `subagent.started` event.
    """

    type: Literal["subagent.started"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SubagentStartedPayload


class SubagentConfiguredEvent(SessionEvent):
    """
    A `subagent.configured` event.
    """

    type: Literal["subagent.configured"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SubagentConfiguredPayload


class SubagentSelectedEvent(SessionEvent):
    """
    A `subagent.selected` event.
    """

    type: Literal["subagent.selected"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SubagentSelectedPayload


class SubagentRequestEvent(SessionEvent):
    """
    A `subagent.request` event.
    """

    type: Literal["subagent.request"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SubagentRequestPayload


class SubagentCompletedEvent(SessionEvent):
    """
    A `subagent.completed` event.
    """

    type: Literal["subagent.completed"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SubagentCompletedPayload


class SubagentFailedEvent(SessionEvent):
    """
    A `subagent.failed` event.
    """

    type: Literal["subagent.failed"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SubagentFailedPayload


class SessionFormatEvent(SessionEvent):
    """
    A `session.format` event.
    """

    type: Literal["session.format"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SessionFormatPayload


class SessionInitEvent(SessionEvent):
    """
    A `session.init` event.
    """

    type: Literal["session.init"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SessionStartPayload


class SessionStartEvent(SessionEvent):
    """
    A `session.start` event.
    """

    type: Literal["session.start"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SessionStartPayload


class SessionErrorEvent(SessionEvent):
    """
    A `session.error` event.
    """

    type: Literal["session.error"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SessionErrorPayload


class SessionInfoEvent(SessionEvent):
    """
    A `session.info` event.
    """

    type: Literal["session.info"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SessionInfoPayload


class SessionTaskCompleteEvent(SessionEvent):
    """
    A `session.task_complete` event.
    """

    type: Literal["session.task_complete"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: TaskCompletePayload


class SessionCollectionWarningEvent(SessionEvent):
    """
    A `session.collection_warning` event.
    """

    type: Literal["session.collection_warning"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: CollectionWarningPayload


class SessionCollectionEvent(SessionEvent):
    """
    A `session.collection` event.
    """

    type: Literal["session.collection"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: CollectionPayload


class WorkflowInfoEvent(SessionEvent):
    """
    A `workflow.info` event.
    """

    type: Literal["workflow.info"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: WorkflowInfoPayload


class WorkflowJobResultEvent(SessionEvent):
    """
    A `workflow.job_result` event.
    """

    type: Literal["workflow.job_result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: JobResultPayload


class WorkflowRunStartedEvent(SessionEvent):
    """
    A `workflow.run_started` event.
    """

    type: Literal["workflow.run_started"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: WorkflowRunStartedPayload


class WorkflowRunUpdatedEvent(SessionEvent):
    """
    A `workflow.run_updated` event.
    """

    type: Literal["workflow.run_updated"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: WorkflowRunUpdatedPayload


class WorkflowRunSettledEvent(SessionEvent):
    """
    A `workflow.run_settled` event.
    """

    type: Literal["workflow.run_settled"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: WorkflowRunSettledPayload


class PromptSystemEvent(SessionEvent):
    """
    A `prompt.system` event.
    """

    type: Literal["prompt.system"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: PromptPayload


class PromptUserEvent(SessionEvent):
    """
    A `prompt.user` event.
    """

    type: Literal["prompt.user"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: PromptPayload


class UserMessageEvent(SessionEvent):
    """
    A `user.message` event.
    """

    type: Literal["user.message"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: MessagePayload


class AssistantMessageEvent(SessionEvent):
    """
    A `assistant.message` event.
    """

    type: Literal["assistant.message"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: MessagePayload


class AssistantReasoningEvent(SessionEvent):
    """
    A `assistant.reasoning` event.
    """

    type: Literal["assistant.reasoning"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: MessagePayload


class AssistantRefusalEvent(SessionEvent):
    """
    A `assistant.refusal` event.
    """

    type: Literal["assistant.refusal"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: RefusalPayload


class AssistantMessageUpdateEvent(SessionEvent):
    """
    A `assistant.message_update` event.
    """

    type: Literal["assistant.message_update"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: MessageUpdatePayload


class ToolExecutionStartEvent(SessionEvent):
    """
    A `tool.execution_start` event.
    """

    type: Literal["tool.execution_start"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ToolStartPayload


class ToolExecutionUpdateEvent(SessionEvent):
    """
    A `tool.execution_update` event.
    """

    type: Literal["tool.execution_update"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ToolUpdatePayload


class ToolExecutionCompleteEvent(SessionEvent):
    """
    A `tool.execution_complete` event.
    """

    type: Literal["tool.execution_complete"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ToolCompletePayload


class DynamicWorkflowsTaskStartedEvent(SessionEvent):
    """
    A `dynamicWorkflows.task_started` event.
    """

    type: Literal["dynamicWorkflows.task_started"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DynamicWorkflowPayload


class DynamicWorkflowsTaskProgressEvent(SessionEvent):
    """
    A `dynamicWorkflows.task_progress` event.
    """

    type: Literal["dynamicWorkflows.task_progress"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DynamicWorkflowPayload


class DynamicWorkflowsTaskUpdatedEvent(SessionEvent):
    """
    A `dynamicWorkflows.task_updated` event.
    """

    type: Literal["dynamicWorkflows.task_updated"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DynamicWorkflowPayload


class DynamicWorkflowsTaskNotificationEvent(SessionEvent):
    """
    A `dynamicWorkflows.task_notification` event.
    """

    type: Literal["dynamicWorkflows.task_notification"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DynamicWorkflowPayload


class DynamicWorkflowsBackgroundTasksChangedEvent(SessionEvent):
    """
    A `dynamicWorkflows.background_tasks_changed` event.
    """

    type: Literal["dynamicWorkflows.background_tasks_changed"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DynamicWorkflowPayload


class SkillInventoryEvent(SessionEvent):
    """
    A `skill.inventory` event.
    """

    type: Literal["skill.inventory"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SkillInventoryPayload


class SkillConflictEvent(SessionEvent):
    """
    A `skill.conflict` event.
    """

    type: Literal["skill.conflict"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SkillConflictPayload


class SkillInvokedEvent(SessionEvent):
    """
    A `skill.invoked` event.
    """

    type: Literal["skill.invoked"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SkillInvokedPayload


class SkillContextDeliveredRefEvent(SessionEvent):
    """
    A `skill.context_delivered_ref` event.
    """

    type: Literal["skill.context_delivered_ref"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SkillContextPayload


class PluginInstallationEvent(SessionEvent):
    """
    A `plugin.installation` event.
    """

    type: Literal["plugin.installation"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: PluginInstallationPayload


class ModelInventoryEvent(SessionEvent):
    """
    A `model.inventory` event.
    """

    type: Literal["model.inventory"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ModelInventoryPayload


class ModelConfigEvent(SessionEvent):
    """
    A `model.config` event.
    """

    type: Literal["model.config"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ModelConfigPayload


class ModelBaselineEstimateEvent(SessionEvent):
    """
    A `model.baseline_estimate` event.
    """

    type: Literal["model.baseline_estimate"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: BaselineEstimatePayload


class ModelResolutionEvent(SessionEvent):
    """
    A `model.resolution` event.
    """

    type: Literal["model.resolution"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ModelResolutionPayload


class ModelRoutingOutcomeEvent(SessionEvent):
    """
    A `model_routing.outcome` event.
    """

    type: Literal["model_routing.outcome"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: RoutingOutcomePayload


class ModelEndpointMismatchEvent(SessionEvent):
    """
    A `model_endpoint.mismatch` event.
    """

    type: Literal["model_endpoint.mismatch"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EndpointMismatchPayload


class McpRpcRequestEvent(SessionEvent):
    """
    A `mcp.rpc.request` event.
    """

    type: Literal["mcp.rpc.request"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpCallPayload


class McpRpcResponseEvent(SessionEvent):
    """
    A `mcp.rpc.response` event.
    """

    type: Literal["mcp.rpc.response"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpCallPayload


class McpToolCallEvent(SessionEvent):
    """
    A `mcp.tool_call` event.
    """

    type: Literal["mcp.tool_call"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpCallPayload


class McpDifcFilteredEvent(SessionEvent):
    """
    A `mcp.difc.filtered` event.
    """

    type: Literal["mcp.difc.filtered"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpCallPayload


class McpGuardBlockedEvent(SessionEvent):
    """
    A `mcp.guard.blocked` event.
    """

    type: Literal["mcp.guard.blocked"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpCallPayload


class McpEvent(SessionEvent):
    """
    A `mcp.event` event.
    """

    type: Literal["mcp.event"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpEventPayload


class McpConfigurationEvent(SessionEvent):
    """
    A `mcp.configuration` event.
    """

    type: Literal["mcp.configuration"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpConfigurationPayload


class McpCliAuditEvent(SessionEvent):
    """
    A `mcp.cli_audit` event.
    """

    type: Literal["mcp.cli_audit"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: McpCliAuditPayload


class GithubApiRateLimitEvent(SessionEvent):
    """
    A `github_api.rate_limit` event.
    """

    type: Literal["github_api.rate_limit"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: RateLimitPayload


class OtelLogEvent(SessionEvent):
    """
    A `otel.log` event.
    """

    type: Literal["otel.log"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: OtelPayload


class OtelSpanEvent(SessionEvent):
    """
    A `otel.span_event` event.
    """

    type: Literal["otel.span_event"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: OtelPayload


class AgentExecutionEvent(SessionEvent):
    """
    A `agent.execution` event.
    """

    type: Literal["agent.execution"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: AgentExecutionPayload


class ExecutionResultEvent(SessionEvent):
    """
    A `execution.result` event.
    """

    type: Literal["execution.result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ExecutionResultPayload


class DetectionResultEvent(SessionEvent):
    """
    A `detection.result` event.
    """

    type: Literal["detection.result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DetectionResultPayload


class GuardrailAdmissionEvent(SessionEvent):
    """
    A `guardrail.admission` event.
    """

    type: Literal["guardrail.admission"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: AdmissionPayload


class GuardrailDailyAicEvent(SessionEvent):
    """
    A `guardrail.daily_aic` event.
    """

    type: Literal["guardrail.daily_aic"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DailyCreditsPayload


class SafeOutputRequestEvent(SessionEvent):
    """
    A `safe_output.request` event.
    """

    type: Literal["safe_output.request"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SafeOutputPayload


class SafeOutputResultEvent(SessionEvent):
    """
    A `safe_output.result` event.
    """

    type: Literal["safe_output.result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SafeOutputPayload


class SafeOutputOutcomeEvent(SessionEvent):
    """
    A `safe_output.outcome` event.
    """

    type: Literal["safe_output.outcome"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SafeOutputPayload


class SafeOutputErrorEvent(SessionEvent):
    """
    A `safe_output.error` event.
    """

    type: Literal["safe_output.error"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SafeOutputErrorPayload


class ExperimentStateEvent(SessionEvent):
    """
    A `experiment.state` event.
    """

    type: Literal["experiment.state"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ExperimentStatePayload


class ExperimentAssignmentEvent(SessionEvent):
    """
    A `experiment.assignment` event.
    """

    type: Literal["experiment.assignment"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ExperimentAssignmentPayload


class GraderManifestEvent(SessionEvent):
    """
    A `grader.manifest` event.
    """

    type: Literal["grader.manifest"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: GraderManifestPayload


class GraderResultEvent(SessionEvent):
    """
    A `grader.result` event.
    """

    type: Literal["grader.result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: GraderResultPayload


class EvalResultEvent(SessionEvent):
    """
    A `eval.result` event.
    """

    type: Literal["eval.result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EvalResultPayload


class HarnessAttemptEvent(SessionEvent):
    """
    A `harness.attempt` event.
    """

    type: Literal["harness.attempt"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: HarnessAttemptPayload


class HarnessRetryEvent(SessionEvent):
    """
    A `harness.retry` event.
    """

    type: Literal["harness.retry"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: HarnessRetryPayload


class HarnessDecisionEvent(SessionEvent):
    """
    A `harness.decision` event.
    """

    type: Literal["harness.decision"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: HarnessDecisionPayload


class EngineRetryEvent(SessionEvent):
    """
    A `engine.retry` event.
    """

    type: Literal["engine.retry"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EngineRetryPayload


class GateDecisionEvent(SessionEvent):
    """
    A `gate.decision` event.
    """

    type: Literal["gate.decision"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: GateDecisionPayload


class GateItemDecisionEvent(SessionEvent):
    """
    A `gate.item_decision` event.
    """

    type: Literal["gate.item_decision"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: GateItemDecisionPayload


class MemoryPushEvent(SessionEvent):
    """
    A `memory.push` event.
    """

    type: Literal["memory.push"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: MemoryPushPayload


class DurableRestoreEvent(SessionEvent):
    """
    A `durable.restore` event.
    """

    type: Literal["durable.restore"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DurableStatePayload


class DurableSessionEvent(SessionEvent):
    """
    A `durable.session` event.
    """

    type: Literal["durable.session"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: DurableStatePayload


class AssistantMessageDeltaEvent(SessionEvent):
    """
    A `assistant.message_delta` event.
    """

    type: Literal["assistant.message_delta"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class AssistantReasoningDeltaEvent(SessionEvent):
    """
    A `assistant.reasoning_delta` event.
    """

    type: Literal["assistant.reasoning_delta"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class AssistantTurnStartEvent(SessionEvent):
    """
    A `assistant.turn_start` event.
    """

    type: Literal["assistant.turn_start"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class AssistantTurnEndEvent(SessionEvent):
    """
    A `assistant.turn_end` event.
    """

    type: Literal["assistant.turn_end"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class SystemMessageEvent(SessionEvent):
    """
    A `system.message` event.
    """

    type: Literal["system.message"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class SessionModeChangedEvent(SessionEvent):
    """
    A `session.mode_changed` event.
    """

    type: Literal["session.mode_changed"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class TurnStartedEvent(SessionEvent):
    """
    A `turn.started` event.
    """

    type: Literal["turn.started"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class TurnCompletedEvent(SessionEvent):
    """
    A `turn.completed` event.
    """

    type: Literal["turn.completed"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class PermissionRequestedEvent(SessionEvent):
    """
    A `permission.requested` event.
    """

    type: Literal["permission.requested"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class PermissionCompletedEvent(SessionEvent):
    """
    A `permission.completed` event.
    """

    type: Literal["permission.completed"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class ModelCallFinalResultEvent(SessionEvent):
    """
    A `model.call_final_result` event.
    """

    type: Literal["model.call_final_result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class PiSubagentDispatchEvent(SessionEvent):
    """
    A `pi.subagent_dispatch` event.
    """

    type: Literal["pi.subagent_dispatch"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class PiSubagentEvent(SessionEvent):
    """
    A `pi.subagent_event` event.
    """

    type: Literal["pi.subagent_event"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class PiSubagentResultEvent(SessionEvent):
    """
    A `pi.subagent_result` event.
    """

    type: Literal["pi.subagent_result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EnginePayload


class SessionResultPayload(EngineContext):
    """
    An engine's summary. It may repeat, and does not imply success.
    """

    sourceEngine: Maybe[str] = MISSING
    """
    The engine.
    """
    numTurns: Maybe[int] = MISSING
    """
    How many turns were taken.
    """
    durationMs: Maybe[int | float] = MISSING
    """
    Milliseconds that the session ran.
    """
    totalCostUsd: Maybe[int | float] = MISSING
    """
    The engine's own figure for the cost.
    """
    status: Maybe[str] = MISSING
    """
    How the session ended.
    """
    sourceType: Maybe[str] = MISSING
    """
    The engine's own type for this event.
    """
    errors: Maybe[list[Any]] = MISSING
    """
    Errors that the engine reported.
    """
    permissionDenials: Maybe[list[Any]] = MISSING
    """
    Tool uses that were refused.
    """
    agentMetrics: Maybe[dict[str, AgentMetrics] | None] = MISSING
    """
    The engine's snapshot of each agent's usage, by agent id; the main agent's is `main`.
    """
    usage: Maybe[Usage | None] = MISSING
    """
    The engine's token counts.
    """


class SessionShutdownPayload(EngineContext):
    """
    The engine stopped.
    """

    shutdownType: Maybe[str | None] = MISSING
    """
    Why, such as `routine`.
    """
    errorReason: Maybe[str | None] = MISSING
    """
    What went wrong.
    """
    premiumRequests: Maybe[int | float | None] = MISSING
    """
    Premium requests charged.
    """
    totalNanoAiu: Maybe[int | float | None] = MISSING
    """
    The engine's figure for the cost; 10^9 is one credit.
    """
    totalApiDurationMs: Maybe[int | float | None] = MISSING
    """
    Milliseconds spent in model requests.
    """
    sessionStartTime: Maybe[int | float | str | None] = MISSING
    """
    When the session began.
    """
    currentModel: Maybe[str | None] = MISSING
    """
    The model in use at the end.
    """
    agentMetrics: Maybe[dict[str, AgentMetrics] | None] = MISSING
    """
    As on session.result.
    """
    modelMetrics: Maybe[dict[str, ModelMetrics] | None] = MISSING
    """
    The engine's usage by model, over all agents.
    """


class SessionResultEvent(SessionEvent):
    """
    A `session.result` event.
    """

    type: Literal["session.result"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SessionResultPayload


class SessionShutdownEvent(SessionEvent):
    """
    A `session.shutdown` event.
    """

    type: Literal["session.shutdown"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: SessionShutdownPayload


class OtherEvent(SessionEvent):
    """An event of a type that the contract does not describe."""

    if TYPE_CHECKING:
        # Any string, really. As `str` it would stay in the union whatever `type` is compared with.
        type: Literal["<another type>"]
    data: dict[str, Any]


AnyEvent = (
    OtherEvent
    | FirewallTokenUsageEvent
    | UsageReportEvent
    | FirewallHttpAccessEvent
    | FirewallEvent
    | FirewallSteeringEvent
    | FirewallUpstreamErrorEvent
    | FirewallModelRoutingEvent
    | SubagentStartedEvent
    | SubagentConfiguredEvent
    | SubagentSelectedEvent
    | SubagentRequestEvent
    | SubagentCompletedEvent
    | SubagentFailedEvent
    | SessionFormatEvent
    | SessionInitEvent
    | SessionStartEvent
    | SessionResultEvent
    | SessionShutdownEvent
    | SessionErrorEvent
    | SessionInfoEvent
    | SessionTaskCompleteEvent
    | SessionCollectionWarningEvent
    | SessionCollectionEvent
    | WorkflowInfoEvent
    | WorkflowJobResultEvent
    | WorkflowRunStartedEvent
    | WorkflowRunUpdatedEvent
    | WorkflowRunSettledEvent
    | PromptSystemEvent
    | PromptUserEvent
    | UserMessageEvent
    | AssistantMessageEvent
    | AssistantReasoningEvent
    | AssistantRefusalEvent
    | AssistantMessageUpdateEvent
    | ToolExecutionStartEvent
    | ToolExecutionUpdateEvent
    | ToolExecutionCompleteEvent
    | DynamicWorkflowsTaskStartedEvent
    | DynamicWorkflowsTaskProgressEvent
    | DynamicWorkflowsTaskUpdatedEvent
    | DynamicWorkflowsTaskNotificationEvent
    | DynamicWorkflowsBackgroundTasksChangedEvent
    | SkillInventoryEvent
    | SkillConflictEvent
    | SkillInvokedEvent
    | SkillContextDeliveredRefEvent
    | PluginInstallationEvent
    | ModelInventoryEvent
    | ModelConfigEvent
    | ModelBaselineEstimateEvent
    | ModelResolutionEvent
    | ModelRoutingOutcomeEvent
    | ModelEndpointMismatchEvent
    | McpRpcRequestEvent
    | McpRpcResponseEvent
    | McpToolCallEvent
    | McpDifcFilteredEvent
    | McpGuardBlockedEvent
    | McpEvent
    | McpConfigurationEvent
    | McpCliAuditEvent
    | GithubApiRateLimitEvent
    | OtelLogEvent
    | OtelSpanEvent
    | AgentExecutionEvent
    | ExecutionResultEvent
    | DetectionResultEvent
    | GuardrailAdmissionEvent
    | GuardrailDailyAicEvent
    | SafeOutputRequestEvent
    | SafeOutputResultEvent
    | SafeOutputOutcomeEvent
    | SafeOutputErrorEvent
    | ExperimentStateEvent
    | ExperimentAssignmentEvent
    | GraderManifestEvent
    | GraderResultEvent
    | EvalResultEvent
    | HarnessAttemptEvent
    | HarnessRetryEvent
    | HarnessDecisionEvent
    | EngineRetryEvent
    | GateDecisionEvent
    | GateItemDecisionEvent
    | MemoryPushEvent
    | DurableRestoreEvent
    | DurableSessionEvent
    | AssistantMessageDeltaEvent
    | AssistantReasoningDeltaEvent
    | AssistantTurnStartEvent
    | AssistantTurnEndEvent
    | SystemMessageEvent
    | SessionModeChangedEvent
    | TurnStartedEvent
    | TurnCompletedEvent
    | PermissionRequestedEvent
    | PermissionCompletedEvent
    | ModelCallFinalResultEvent
    | PiSubagentDispatchEvent
    | PiSubagentEvent
    | PiSubagentResultEvent
)
