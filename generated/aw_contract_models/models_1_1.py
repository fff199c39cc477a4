# Generated from schemas/ by `python -m tools.generate`. Do not edit.

from __future__ import annotations

from dataclasses import InitVar
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from aw_contract.models.base import ContractModel
from aw_contract.models.callers import Caller
from aw_contract.models.mapping import MappingModel
from aw_contract.models.missing import MISSING, Maybe
from aw_contract_models.models import (
    AdmissionPayload,
    AgentExecutionPayload,
    BaselineEstimatePayload,
    CollectionPayload,
    CopilotUsage,
    DailyCreditsPayload,
    DetectionResultPayload,
    DynamicWorkflowPayload,
    EndpointMismatchPayload,
    EngineContext,
    EnginePayload,
    ExperimentAssignmentPayload,
    FirewallEventPayload,
    FirewallSteeringPayload,
    GateDecisionPayload,
    HarnessAttemptPayload,
    HarnessDecisionPayload,
    HarnessRetryPayload,
    HttpAccessPayload,
    JobResultPayload,
    McpCliAuditPayload,
    McpConfigurationPayload,
    ModelInventoryPayload,
    ModelPolicy,
    ModelResolutionPayload,
    NativeUsage,
    PluginInstallationPayload,
    PrCheckoutRevisionPayload,
    PromptPayload,
    Provenance,
    RankedChoice,
    RequestMetrics,
    SessionErrorPayload,
    SessionFormatPayload,
    SessionInfoPayload,
    SkillConflictPayload,
    SkillInventoryPayload,
    SubagentConfiguredPayload,
    SubagentFailedPayload,
    SubagentFields,
    SubagentOutcomeFields,
    SubagentRequestPayload,
    SubagentSelectedPayload,
    TaskCompletePayload,
    TokenUsagePayload,
    UpstreamErrorPayload,
    Usage,
    UsageAccounting,
    UsageReportPayload,
    WorkflowRunSettledPayload,
    WorkflowRunStartedPayload,
    WorkflowRunUpdatedPayload,
)


class CollectionWarningPayload(ContractModel):
    """
    The collector could not use something.
    """

    code: str
    """
    The cause, such as `malformed_jsonl`.
    """
    path: Maybe[str] = MISSING
    """
    The source file.
    """
    line: Maybe[int] = MISSING
    """
    The line in it.
    """


class DurableStatePayload(ContractModel):
    """
    An engine's state was restored or stored.
    """

    status: Maybe[Any] = MISSING
    """
    The outcome.
    """


class EngineRetryPayload(EngineContext):
    """
    The engine retried a request.
    """

    attempt: int
    """
    The attempt's number.
    """
    maxRetries: Maybe[int] = MISSING
    """
    The most that it will make.
    """
    backoffMs: Maybe[int] = MISSING
    """
    Milliseconds waited.
    """


class EvalResultPayload(ContractModel):
    """
    The answer to one eval question.
    """

    id: Maybe[Any] = MISSING
    """
    The question.
    """
    answer: Maybe[Any] = MISSING
    """
    The answer.
    """


class ExecutionResultPayload(ContractModel):
    """
    How an execution step ended. It is usually empty, whether or not the engine started.
    """

    outcome: Maybe[Any] = MISSING
    """
    The step's outcome.
    """


class ExperimentStatePayload(ContractModel):
    """
    The experiments' counters.
    """

    counts: Maybe[Any] = MISSING
    """
    How often each variant has run.
    """


class GateItemDecisionPayload(ContractModel):
    """
    The write gate's decision on one item. Its fields are unconfirmed.
    """


class GraderManifestPayload(ContractModel):
    """
    The graders that were configured.
    """

    graders: Maybe[list[dict[str, Any]]] = MISSING
    """
    Each grader.
    """
    customGraders: Maybe[list[str]] = MISSING
    """
    The workflow's own graders.
    """


class GraderResultPayload(ContractModel):
    """
    What graders measured.
    """

    implementation: Maybe[dict[str, Any] | None] = MISSING
    """
    The grader's id, version and digest.
    """
    metrics: Maybe[list[dict[str, Any]]] = MISSING
    """
    Each metric's id and value.
    """
    results: Maybe[list[dict[str, Any]]] = MISSING
    """
    Each grader's result.
    """
    run: Maybe[dict[str, Any] | None] = MISSING
    """
    Counts over all graders.
    """


class McpCallPayload(ContractModel):
    """
    One MCP message or call.
    """

    serverName: Maybe[Any] = MISSING
    """
    The server.
    """
    toolName: Maybe[Any] = MISSING
    """
    The tool.
    """
    httpStatus: Maybe[int | float] = MISSING
    """
    The HTTP status.
    """
    retryHint: Maybe[str] = MISSING
    """
    Advice on trying again.
    """


class McpEventPayload(ContractModel):
    """
    A gateway log line of no other type.
    """

    serverName: Maybe[Any] = MISSING
    """
    The server.
    """


class MemoryPushPayload(ContractModel):
    """
    Repository memory was saved.
    """

    status: Maybe[Any] = MISSING
    """
    Whether anything changed.
    """


class MessagePayload(EngineContext):
    """
    A message or a part of one.
    """

    content: Maybe[Any] = MISSING
    """
    The message.
    """
    sourceEngine: Maybe[str] = MISSING
    """
    The engine.
    """
    model: Maybe[Any] = MISSING
    """
    The model that wrote it.
    """


class MessageUpdatePayload(MessagePayload):
    """
    A message grew.
    """

    usageSnapshot: Maybe[Any] = MISSING
    """
    Usage so far. Not to be added to other figures.
    """


class OtelPayload(ContractModel):
    """
    An OTLP JSON record with its resource and scope.
    """

    resource: Maybe[Any] = MISSING
    """
    The OTLP resource.
    """
    scope: Maybe[Any] = MISSING
    """
    The OTLP instrumentation scope.
    """


class RateLimitPayload(ContractModel):
    """
    The state of a GitHub API rate limit.
    """

    resource: Maybe[Any] = MISSING
    """
    The limit concerned.
    """
    remaining: Maybe[Any] = MISSING
    """
    Calls left.
    """


class RefusalPayload(MessagePayload):
    """
    The model or a filter declined.
    """

    reason: str
    """
    Who declined. Known values: `refusal`, `content_filter`.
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


class RoutingConfig(ContractModel):
    """
    Routing's settings.
    """

    enabled: bool
    """
    Whether routing is on.
    """
    goal: Maybe[str] = MISSING
    """
    What it optimises.
    """
    mode: Maybe[str] = MISSING
    """
    Its mode.
    """
    allowedModels: Maybe[list[str]] = MISSING
    """
    The models allowed.
    """
    candidateModels: Maybe[list[str]] = MISSING
    """
    The models considered.
    """


class RoutingOutcomePayload(ContractModel):
    """
    What the harness did with routing's choice.
    """

    status: Maybe[Any] = MISSING
    """
    The outcome.
    """
    wireModel: Maybe[Any] = MISSING
    """
    The model's name on the wire.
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
    operation_outcome: Maybe[str] = MISSING
    """
    Set when its effect is unknown. Known values: `indeterminate`.
    """
    authorization: Maybe[dict[str, Any]] = MISSING
    """
    The decision that allowed or refused it.
    """


class SessionStartPayload(EngineContext):
    """
    An engine session began. Each retry has its own, but Pi's start without a sessionId is no new attempt.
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
    reasoningEffort: Maybe[Any] = MISSING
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


class SkillContextPayload(ContractModel):
    """
    A skill's content reached the model.
    """

    contentId: Maybe[Any] = MISSING
    """
    The content.
    """


class SkillInvokedPayload(ContractModel):
    """
    A skill was used.
    """

    name: Maybe[Any] = MISSING
    """
    The skill.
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
    modelSelectionSource: Maybe[Any] = MISSING
    """
    What chose the model.
    """
    executionMode: Maybe[Any] = MISSING
    """
    How it runs, such as `sync`.
    """
    spawnDepth: Maybe[Any] = MISSING
    """
    How deeply it is nested.
    """


class ToolFields(EngineContext):
    """
    What any tool event may say.
    """

    toolCallId: Maybe[str] = MISSING
    """
    The call.
    """
    toolName: Maybe[str] = MISSING
    """
    The tool.
    """
    mcpServerName: Maybe[str] = MISSING
    """
    The MCP server that offers it.
    """
    stepIndex: Maybe[int] = MISSING
    """
    The engine's step.
    """


class ToolStartPayload(ToolFields):
    """
    A tool was called.
    """

    input: Maybe[Any] = MISSING
    """
    Its arguments.
    """
    inputTruncated: Maybe[bool] = MISSING
    """
    Whether the engine cut them.
    """
    command: Maybe[str] = MISSING
    """
    The shell command.
    """


class ToolUpdatePayload(ToolFields):
    """
    A tool reported progress.
    """

    output: Maybe[Any] = MISSING
    """
    Its output so far.
    """
    taskId: Maybe[str] = MISSING
    """
    The background task.
    """
    taskType: Maybe[str] = MISSING
    """
    The background task's kind.
    """


class WorkflowInfoPayload(ContractModel):
    """
    Which workflow ran, where and with what.
    """

    engineId: Maybe[Any] = MISSING
    """
    The engine.
    """
    engineHarness: Maybe[str] = MISSING
    """
    How Copilot was run. Known values: `copilot-cli`, `copilot-sdk`.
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
    maxAiCreditsSource: Maybe[str] = MISSING
    """
    What set the budget. Known values: `frontmatter`, `default`, `admission`.
    """
    baselineModel: Maybe[str] = MISSING
    """
    The model that costs are compared with.
    """


class ModelMetrics(ContractModel):
    """
    Usage of one model.
    """

    requests: Maybe[RequestMetrics] = MISSING
    """
    Its requests.
    """
    totalNanoAiu: Maybe[int | float] = MISSING
    """
    The cost; 10^9 is one credit.
    """
    usage: Maybe[NativeUsage] = MISSING
    """
    Its tokens.
    """


class ModelRoutingPayload(ContractModel):
    """
    One step of the proxy's choice of a model.
    """

    schema_: Annotated[Maybe[Any], Field(alias="schema")] = MISSING
    """
    The AWF release that wrote the record.
    """
    stage: Maybe[Any] = MISSING
    """
    The step of routing, such as `classification`, `selection` or `request`.
    """
    purpose: Maybe[Any] = MISSING
    """
    The routed request's purpose. Join on requestId for the other caller fields.
    """
    attempt: Maybe[Any] = MISSING
    """
    The attempt's number.
    """
    classifierModel: Maybe[Any] = MISSING
    """
    The model that classified the task.
    """
    classifierEffort: Maybe[Any] = MISSING
    """
    The classifier's reasoning effort.
    """
    classifierAttempts: Maybe[Any] = MISSING
    """
    How many calls classification took.
    """
    degradedClassification: Maybe[Any] = MISSING
    """
    Whether routing went on without a usable classification.
    """
    degradedReason: Maybe[Any] = MISSING
    """
    Why it did.
    """
    labels: Maybe[Any] = MISSING
    """
    What the classifier said about the task.
    """
    mode: Maybe[Any] = MISSING
    """
    The routing mode.
    """
    objective: Maybe[Any] = MISSING
    """
    What routing optimised.
    """
    provider: Maybe[Any] = MISSING
    """
    The adapter.
    """
    selectedId: Maybe[Any] = MISSING
    """
    The id of the chosen option.
    """
    selectedProvider: Maybe[Any] = MISSING
    """
    The chosen adapter.
    """
    selectedModel: Maybe[Any] = MISSING
    """
    The chosen model.
    """
    selectedEffort: Maybe[Any] = MISSING
    """
    The chosen reasoning effort.
    """
    wireModel: Maybe[Any] = MISSING
    """
    The chosen model's name on the wire.
    """
    endpoint: Maybe[Any] = MISSING
    """
    The wire API.
    """
    selectedEndpoint: Maybe[Any] = MISSING
    """
    The chosen wire API.
    """
    router: Maybe[Any] = MISSING
    """
    The router's name and version.
    """
    latencyMs: Maybe[Any] = MISSING
    """
    Milliseconds that routing took.
    """
    eligibleChoices: Maybe[Any] = MISSING
    """
    How many options could be chosen.
    """
    catalogueOverlap: Maybe[Any] = MISSING
    """
    How many options the provider's catalogue also had.
    """
    rankedChoices: Maybe[list[RankedChoice]] = MISSING
    """
    The options, best first.
    """
    requestId: Maybe[Any] = MISSING
    """
    The proxy's id of the request.
    """
    routed: Maybe[Any] = MISSING
    """
    `as_selected` or `deviated`.
    """
    deviations: Maybe[Any] = MISSING
    """
    What differed from the selection.
    """
    requestedModel: Maybe[Any] = MISSING
    """
    The model that the client asked for.
    """
    requestedEffort: Maybe[Any] = MISSING
    """
    The effort that the client asked for.
    """
    requestedEndpoint: Maybe[Any] = MISSING
    """
    The wire API that the client called.
    """
    upstreamEndpoint: Maybe[Any] = MISSING
    """
    The wire API that the proxy called.
    """
    outcome: Maybe[Any] = MISSING
    """
    How the request ended.
    """
    status: Maybe[Any] = MISSING
    """
    The request's HTTP status.
    """
    unavailable: Maybe[list[str]] = MISSING
    """
    What the proxy could not observe.
    """
    code: Maybe[Any] = MISSING
    """
    Why routing failed.
    """
    phase: Maybe[Any] = MISSING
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
    errorSource: Maybe[str] = MISSING
    """
    Who raised the failure. Known values: `upstream`, `awf`.
    """
    field_schema: Annotated[Maybe[Any], Field(alias="_schema")] = MISSING
    """
    AWF's spelling of schema, kept by older collectors.
    """
    ranked_choices: Maybe[Any] = MISSING
    """
    AWF's form of rankedChoices, kept by older collectors.
    """
    classifier_model: Maybe[Any] = MISSING
    """
    AWF's spelling of classifierModel, kept by older collectors.
    """
    classifier_effort: Maybe[Any] = MISSING
    """
    AWF's spelling of classifierEffort, kept by older collectors.
    """
    classifier_attempts: Maybe[Any] = MISSING
    """
    AWF's spelling of classifierAttempts, kept by older collectors.
    """
    degraded_classification: Maybe[Any] = MISSING
    """
    AWF's spelling of degradedClassification, kept by older collectors.
    """
    degraded_reason: Maybe[Any] = MISSING
    """
    AWF's spelling of degradedReason, kept by older collectors.
    """
    selected_id: Maybe[Any] = MISSING
    """
    AWF's spelling of selectedId, kept by older collectors.
    """
    selected_provider: Maybe[Any] = MISSING
    """
    AWF's spelling of selectedProvider, kept by older collectors.
    """
    selected_model: Maybe[Any] = MISSING
    """
    AWF's spelling of selectedModel, kept by older collectors.
    """
    selected_effort: Maybe[Any] = MISSING
    """
    AWF's spelling of selectedEffort, kept by older collectors.
    """
    selected_endpoint: Maybe[Any] = MISSING
    """
    AWF's spelling of selectedEndpoint, kept by older collectors.
    """
    wire_model: Maybe[Any] = MISSING
    """
    AWF's spelling of wireModel, kept by older collectors.
    """
    latency_ms: Maybe[Any] = MISSING
    """
    AWF's spelling of latencyMs, kept by older collectors.
    """
    eligible_choices: Maybe[Any] = MISSING
    """
    AWF's spelling of eligibleChoices, kept by older collectors.
    """
    catalogue_overlap: Maybe[Any] = MISSING
    """
    AWF's spelling of catalogueOverlap, kept by older collectors.
    """
    request_id: Maybe[Any] = MISSING
    """
    AWF's spelling of requestId, kept by older collectors.
    """
    requested_model: Maybe[Any] = MISSING
    """
    AWF's spelling of requestedModel, kept by older collectors.
    """
    requested_effort: Maybe[Any] = MISSING
    """
    AWF's spelling of requestedEffort, kept by older collectors.
    """
    requested_endpoint: Maybe[Any] = MISSING
    """
    AWF's spelling of requestedEndpoint, kept by older collectors.
    """
    upstream_endpoint: Maybe[Any] = MISSING
    """
    AWF's spelling of upstreamEndpoint, kept by older collectors.
    """
    if TYPE_CHECKING:
        _alias_of_schema_: InitVar[Maybe[Any]] = Field(default=MISSING, alias="schema")
        _alias_of_field_schema: InitVar[Maybe[Any]] = Field(default=MISSING, alias="_schema")


class RecordedUsage(MappingModel):
    """
    Copilot's account of one request. None of its ids is the proxy's.
    """

    model: Maybe[str | None] = MISSING
    """
    The model, without a date.
    """
    inputTokens: Maybe[int | None] = MISSING
    """
    Prompt tokens, cache reads included.
    """
    outputTokens: Maybe[int | None] = MISSING
    """
    Generated tokens.
    """
    cacheReadTokens: Maybe[int | None] = MISSING
    """
    Prompt tokens read from the cache.
    """
    cacheWriteTokens: Maybe[int | None] = MISSING
    """
    Prompt tokens written to the cache.
    """
    duration: Maybe[int | float | None] = MISSING
    """
    Milliseconds that it took.
    """
    initiator: Maybe[Any] = MISSING
    """
    What prompted it, such as `user` or `agent`.
    """
    interactionType: Maybe[str | None] = MISSING
    """
    The kind of call; the main agent's is `conversation-agent`.
    """
    apiCallId: Maybe[str | None] = MISSING
    """
    The response's id, as on assistant.message.
    """
    providerCallId: Maybe[Any] = MISSING
    """
    The provider's id of the call.
    """
    serviceRequestId: Maybe[Any] = MISSING
    """
    Copilot's id of the call.
    """
    apiEndpoint: Maybe[Any] = MISSING
    """
    The wire API.
    """
    accounting: Maybe[UsageAccounting | None] = MISSING
    """
    Its place in Copilot's accounts.
    """
    aiCreditsStatus: Maybe[Any] = MISSING
    """
    The state of its price.
    """
    copilotUsage: Maybe[CopilotUsage | None] = MISSING
    """
    Copilot's price for it.
    """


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
    cancelled: Maybe[bool | None] = MISSING
    """
    Whether it was stopped.
    """


class ToolCompletePayload(ToolFields):
    """
    A tool returned.
    """

    success: Maybe[bool] = MISSING
    """
    Whether it succeeded.
    """
    output: Maybe[Any] = MISSING
    """
    Its output.
    """
    result: Maybe[Any] = MISSING
    """
    Its result.
    """
    error: Maybe[Any] = MISSING
    """
    Its error.
    """
    durationMs: Maybe[int | float] = MISSING
    """
    Milliseconds that it ran.
    """
    exitCode: Maybe[int | float | None] = MISSING
    """
    The command's exit status.
    """
    status: Maybe[str] = MISSING
    """
    How it ended.
    """
    isError: Maybe[bool] = MISSING
    """
    Whether the result is an error.
    """
    taskId: Maybe[str] = MISSING
    """
    The background task.
    """
    taskType: Maybe[str] = MISSING
    """
    The background task's kind.
    """
    workflowName: Maybe[str] = MISSING
    """
    The workflow that it started.
    """
    workflowRunId: Maybe[str] = MISSING
    """
    That workflow's run.
    """


class UsageRecordPayload(MappingModel):
    """
    One model request as Copilot saw it, copied whole. It overlaps with the proxy's records. A sub-agent's has the envelope's agentId.
    """

    usage: Maybe[RecordedUsage | None] = MISSING
    """
    The request.
    """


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


class WorkflowPrCheckoutRevisionEvent(SessionEvent):
    """
    A `workflow.pr_checkout_revision` event.
    """

    type: Literal["workflow.pr_checkout_revision"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: PrCheckoutRevisionPayload


class SessionUsageRecordEvent(SessionEvent):
    """
    A `session.usage_record` event.
    """

    type: Literal["session.usage_record"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: UsageRecordPayload


class AgentMetrics(ContractModel):
    """
    One agent's usage as the engine counts it. It overlaps with the proxy's records.
    """

    agentName: Maybe[str] = MISSING
    """
    The sub-agent's definition.
    """
    agentDisplayName: Maybe[str] = MISSING
    """
    The name shown for this invocation.
    """
    totalNanoAiu: Maybe[int | float] = MISSING
    """
    The cost; 10^9 is one credit.
    """
    totalApiDurationMs: Maybe[int | float | None] = MISSING
    """
    Milliseconds spent in model requests.
    """
    modelMetrics: Maybe[dict[str, ModelMetrics]] = MISSING
    """
    Usage by model. An alias and its model can each hold a part.
    """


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

    shutdownType: Maybe[Any] = MISSING
    """
    Why, such as `routine`.
    """
    errorReason: Maybe[Any] = MISSING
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
    sessionStartTime: Maybe[Any] = MISSING
    """
    When the session began.
    """
    currentModel: Maybe[Any] = MISSING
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
    | WorkflowPrCheckoutRevisionEvent
    | SessionUsageRecordEvent
)
