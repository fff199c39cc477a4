# Generated from schemas/ by `python -m tools.generate`. Do not edit.

from __future__ import annotations

from dataclasses import InitVar
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import MISSING, Field

from aw_contract.models.base import ContractModel
from aw_contract.models.callers import Caller, payload_caller, record_caller
from aw_contract.models.mapping import MappingModel


class FallbackFailure(ContractModel):
    """
    One failed attempt.
    """

    provider: str | MISSING = MISSING
    """
    The adapter tried.
    """
    model: str | MISSING = MISSING
    """
    The model tried.
    """
    reason: str | MISSING = MISSING
    """
    Why it was dropped.
    """
    status: int | MISSING = MISSING
    """
    Its HTTP status.
    """


class ModelFallback(ContractModel):
    """
    Why another model than the requested one served a call.
    """

    requested_model: str | MISSING = MISSING
    """
    The model asked for, after aliases.
    """
    requested_provider: str | MISSING = MISSING
    """
    The listener on which it was asked for.
    """
    model: str | MISSING = MISSING
    """
    The model that served the call.
    """
    provider: str | MISSING = MISSING
    """
    The adapter that served the call.
    """
    from_model: str | MISSING = MISSING
    """
    The model of the last failed attempt.
    """
    from_provider: str | MISSING = MISSING
    """
    The adapter of the last failed attempt.
    """
    attempt: int | MISSING = MISSING
    """
    Which fallback succeeded.
    """
    reason: str | MISSING = MISSING
    """
    Why the last attempt was dropped, such as `upstream_5xx`.
    """
    status: int | MISSING = MISSING
    """
    The last failed attempt's HTTP status, if it got one.
    """
    failures: list[FallbackFailure] | MISSING = MISSING
    """
    Every failed attempt, in order.
    """


class PricingEstimate(ContractModel):
    """
    The grounds of an estimated price.
    """

    basis: str | MISSING = MISSING
    """
    What the estimate rests on.
    """
    donorCount: int | MISSING = MISSING
    """
    How many known prices went into it.
    """


class Quota(ContractModel):
    """
    One quota's snapshot.
    """

    ent: str | MISSING = MISSING
    """
    The entitlement; -1 is unlimited.
    """
    ov: str | MISSING = MISSING
    """
    The overage used.
    """
    ovPerm: str | MISSING = MISSING
    """
    Whether overage is allowed.
    """
    rem: str | MISSING = MISSING
    """
    The percentage left.
    """
    rst: str | MISSING = MISSING
    """
    The date on which it resets.
    """


class Steering(ContractModel):
    """
    A budget notice added to a request.
    """

    type: Literal["timeout", "ai_credit", "token"]
    """
    The budget that is running out.
    """
    threshold: int
    """
    The percentage of it that was used.
    """


class SteeringDelivery(ContractModel):
    """
    One notice delivered to one conversation.
    """

    type: Literal["ai_credit", "timeout"]
    """
    The budget that is running out.
    """
    trigger: Literal["threshold", "little_left"] | MISSING = MISSING
    """
    Why the notice was sent. A session always has it.
    """
    threshold: int | None
    """
    The percentage used; null exactly when the trigger is little_left.
    """
    conversation: str | None
    """
    The conversation that got it, if known.
    """
    first: bool
    """
    Whether no conversation of the run had this notice before.
    """


class AdmissionPayload(ContractModel):
    """
    An admission service's decision.
    """

    status: str
    """
    The decision. Known values: `admitted`, `ignored`, `skipped`.
    """
    maxAiCredits: int | MISSING = MISSING
    """
    The agent's budget.
    """
    threatDetectionMaxAiCredits: int | MISSING = MISSING
    """
    Detection's budget.
    """
    evalsMaxAiCredits: int | MISSING = MISSING
    """
    The evals' budget.
    """


class AgentExecutionPayload(ContractModel):
    """
    The errors of the agent's execution.
    """

    categories: list[str]
    """
    Their categories.
    """
    errorTypes: list[str]
    """
    Their types.
    """
    errorCodes: list[str | int]
    """
    Their codes.
    """
    exitCode: int | MISSING = MISSING
    """
    The engine's exit status.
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
    attemptId: str | MISSING = MISSING
    """
    Its id.
    """
    startupAttemptId: str | MISSING = MISSING
    """
    The start-up attempt that it belongs to.
    """
    reason: str | MISSING = MISSING
    """
    Why it was made.
    """
    startedAt: int | MISSING = MISSING
    """
    When it began.
    """
    backoffMs: int | MISSING = MISSING
    """
    Milliseconds waited before it.
    """
    finishedAt: int | MISSING | None = MISSING
    """
    When it ended.
    """
    strategy: str | MISSING = MISSING
    """
    How it follows the one before. Known values: `restart`, `resume`.
    """
    outcome: str | MISSING = MISSING
    """
    How it ended. Known values: `running`, `success`, `failure`, `cancelled`, `interrupted`.
    """


class BackgroundTask(ContractModel):
    """
    A background task.
    """

    taskId: str | MISSING = MISSING
    """
    The task.
    """
    toolCallId: str | MISSING = MISSING
    """
    The call that started it.
    """
    taskType: str | MISSING = MISSING
    """
    Its kind.
    """
    workflowName: str | MISSING = MISSING
    """
    Its workflow.
    """
    status: str | MISSING = MISSING
    """
    Its state.
    """
    sessionId: str | MISSING = MISSING
    """
    The engine's session.
    """
    parentToolUseId: str | MISSING | None = MISSING
    """
    The tool use that it runs under.
    """


class BaselineEstimatePayload(ContractModel):
    """
    What the main agent would have cost on another model. Not spend.
    """

    estimated: bool
    """
    Marks the figure as hypothetical.
    """
    baselineModel: str | MISSING = MISSING
    """
    The other model.
    """
    aic: int | float | MISSING = MISSING
    """
    The hypothetical credits.
    """
    mainRequests: int
    """
    The main agent's requests.
    """
    pricedRequests: int
    """
    Those that could be priced.
    """
    unpricedRequests: int
    """
    Those that could not.
    """
    unattributedRequests: int
    """
    Requests with no known caller.
    """
    complete: bool
    """
    Whether the estimate covers everything.
    """


class CollectedSource(ContractModel):
    """
    One source file, or one attempt's part of it.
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
    timestampUnit: str | MISSING = MISSING
    """
    The unit of its numeric timestamps. Known values: `seconds`, `milliseconds`, `nanoseconds`.
    """
    attemptId: str | MISSING = MISSING
    """
    The attempt that it belongs to, such as `harness:2`.
    """
    startupAttemptId: str | MISSING = MISSING
    """
    The start-up attempt that it belongs to.
    """


class CollectionPayload(ContractModel):
    """
    What the collector read.
    """

    sources: list[CollectedSource]
    """
    Each source that existed, empty ones too. A retried run may list one once for each attempt.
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


class CollectionWarningPayload(ContractModel):
    """
    The collector could not use something.
    """

    code: str
    """
    The cause. Known values: `malformed_json`, `malformed_jsonl`, `non_object_record`, `symlink_not_read`, `directory_depth_limit`, `non_canonical_agent_event`, `native_session_unusable`, `unrecognized_engine_log`, `unattributed_run_result`, `malformed_otlp`, `unrecognized_otlp`, `malformed_agy_event`, `malformed_cursor_event`, `invalid_plugin_installation`, `invalid_skill_inventory`, `invalid_model_inventory`, `invalid_model_endpoint_mismatch`, `invalid_model_resolution`, `invalid_model_config`, `invalid_admission_metadata`, `invalid_job_results`, `invalid_job_result`, `invalid_safe_job_results`, `invalid_safe_job_names`, `invalid_safe_job_status`, `invalid_safe_job_url`, `invalid_durable_session`, `invalid_harness_retry`, `invalid_write_decision_inventory`, `invalid_pending_manifest`, `invalid_usage`.
    """
    path: str | MISSING = MISSING
    """
    The source file.
    """
    line: int | MISSING = MISSING
    """
    The line in it.
    """
    field: Any | MISSING = MISSING
    """
    The field that was at fault.
    """


class DailyCreditsPayload(ContractModel):
    """
    The check of the daily budget.
    """

    status: str
    """
    The result. Known values: `disabled`, `skipped`, `under_budget`, `exceeded`, `structural_error`, `transient_error`, `quota_blocked`.
    """
    exceeded: bool | MISSING = MISSING
    """
    Whether the budget is spent.
    """
    total: int | float | MISSING = MISSING
    """
    Credits used.
    """
    estimated: int | float | MISSING = MISSING
    """
    Credits estimated.
    """
    threshold: int | float | MISSING = MISSING
    """
    The budget.
    """


class DetectionResultPayload(ContractModel):
    """
    Threat detection's verdict.
    """

    jobResult: str | MISSING = MISSING
    """
    How the job ended.
    """
    conclusion: str | MISSING = MISSING
    """
    The verdict.
    """
    reason: str | MISSING = MISSING
    """
    The grounds for it.
    """
    promptInjection: bool | MISSING = MISSING
    """
    Whether prompt injection was found.
    """
    secretLeak: bool | MISSING = MISSING
    """
    Whether a leaked secret was found.
    """
    maliciousPatch: bool | MISSING = MISSING
    """
    Whether a malicious patch was found.
    """


class DurableStatePayload(ContractModel):
    """
    An engine's state was restored or stored.
    """

    status: Any | MISSING = MISSING
    """
    The outcome.
    """
    engine: Any | MISSING = MISSING
    """
    The engine.
    """
    storage: Any | MISSING = MISSING
    """
    Where the state is kept.
    """
    runId: Any | MISSING = MISSING
    """
    The Actions run.
    """
    runAttempt: Any | MISSING = MISSING
    """
    The run's attempt.
    """
    parentRunId: Any | MISSING = MISSING
    """
    The run that the state came from.
    """
    artifactId: Any | MISSING = MISSING
    """
    The artifact that was restored.
    """
    sessionId: Any | MISSING = MISSING
    """
    The engine's session that was stored.
    """


class EarlyRecordFields(ContractModel):
    """
    The earliest collector left the proxy's record as the payload. These are the other keys that a record had then. Projection writes none of them.
    """

    field_schema: Annotated[str | MISSING, Field(alias="_schema")] = MISSING
    """
    The AWF release that wrote the record, not a format version. Absent up to v0.25.20. Deprecated.
    """
    timestamp: str | MISSING = MISSING
    """
    When the response ended. Deprecated.
    """
    event: str | MISSING = MISSING
    """
    What the line is. Absent before v0.25.55. Deprecated.
    """
    request_id: str | MISSING = MISSING
    """
    The request's id. A client may choose it, so it can repeat. Deprecated.
    """
    streaming: bool | MISSING = MISSING
    """
    Whether the response was an event stream or a WebSocket. Deprecated.
    """
    input_tokens: int | MISSING = MISSING
    """
    Prompt tokens. Whether they include the cache counts varies by request. Deprecated.
    """
    output_tokens: int | MISSING = MISSING
    """
    Generated tokens. Deprecated.
    """
    cache_read_tokens: int | MISSING = MISSING
    """
    Prompt tokens read from the provider's cache. Deprecated.
    """
    cache_write_tokens: int | MISSING = MISSING
    """
    Prompt tokens written to the provider's cache. Deprecated.
    """
    reasoning_tokens: int | MISSING = MISSING
    """
    Tokens spent on reasoning. Deprecated.
    """
    duration_ms: int | float | MISSING = MISSING
    """
    Milliseconds from the request's start to the response's end. Deprecated.
    """
    response_bytes: int | MISSING = MISSING
    """
    The size of the response. Deprecated.
    """
    x_initiator: str | MISSING = MISSING
    """
    The `X-Initiator` header, usually `agent` or `user`. It does not tell main from sub-agent. Deprecated.
    """
    billing: dict[str, Any] | MISSING = MISSING
    """
    Quota and rate-limit headers of the response. Deprecated.
    """
    requested_endpoint: str | MISSING = MISSING
    """
    The wire API that the client called, when the proxy translated it. Deprecated.
    """
    upstream_endpoint: str | MISSING = MISSING
    """
    The wire API that the proxy called in its place. Deprecated.
    """
    model_fallback: dict[str, Any] | MISSING = MISSING
    """
    Present when a fallback model served the call. Deprecated.
    """
    ai_credits_this_response: int | float | MISSING = MISSING
    """
    What this call cost. Absent means unpriced, not free. Deprecated.
    """
    ai_credits_total: int | float | MISSING = MISSING
    """
    The proxy process's running total, this call included. Deprecated.
    """
    ai_credits_pricing_source: str | MISSING = MISSING
    """
    Where the price came from, such as `curated`. Deprecated.
    """
    ai_credits_pricing_tier: str | MISSING = MISSING
    """
    The price tier, such as `default` or `long_context`. Deprecated.
    """
    ai_credits_pricing_observed_at: str | MISSING = MISSING
    """
    When the price was fetched. Deprecated.
    """
    ai_credits_pricing_api_version: str | MISSING = MISSING
    """
    The version of the price source. Deprecated.
    """
    ai_credits_pricing_discount_percent: int | float | MISSING = MISSING
    """
    A promotion's discount. Deprecated.
    """
    ai_credits_accounting_policy: str | MISSING = MISSING
    """
    How the price was chosen, such as `concrete_model`. Deprecated.
    """
    ai_credits_fallback_pricing_used: bool | MISSING = MISSING
    """
    Whether the price is a stand-in. Deprecated.
    """
    ai_credits_dynamic_selector: str | MISSING = MISSING
    """
    The selector that picked the model, such as `auto`. Deprecated.
    """
    ai_credits_pricing_catalog_id: str | MISSING = MISSING
    """
    The price catalogue. Deprecated.
    """
    ai_credits_pricing_catalog_version: str | MISSING = MISSING
    """
    The price catalogue's revision. Deprecated.
    """
    effective_tokens_this_response: int | float | MISSING = MISSING
    """
    This call's weighted tokens. Deprecated.
    """
    effective_tokens_total: int | float | MISSING = MISSING
    """
    The running total of weighted tokens. Deprecated.
    """
    model_multiplier: int | float | MISSING = MISSING
    """
    The model's weight in effective tokens. Deprecated.
    """
    if TYPE_CHECKING:
        _alias_of_field_schema: InitVar[str | MISSING] = Field(default=MISSING, alias="_schema")


class EndpointMismatchPayload(ContractModel):
    """
    A model does not speak the wire API in use.
    """

    category: str
    """
    The failure's category. Known values: `model_endpoint_mismatch`.
    """
    phase: str
    """
    When it was found. Known values: `startup`, `runtime`.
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
    model: str | MISSING = MISSING
    """
    The model in the failed request.
    """
    endpoint: str | MISSING = MISSING
    """
    The endpoint of the failed request.
    """


class EngineContext(ContractModel):
    """
    Ties an engine's event to a session and an agent.
    """

    sessionId: str | MISSING | None = MISSING
    """
    The engine's session.
    """
    agentId: str | MISSING | None = MISSING
    """
    The sub-agent invocation.
    """
    parentToolUseId: str | MISSING | None = MISSING
    """
    The tool use that started the sub-agent.
    """
    parentToolCallId: str | MISSING | None = MISSING
    """
    The tool call that started the sub-agent.
    """


class EngineNoticePayload(MappingModel):
    """
    An engine's own notice, copied whole. Its fields are unconfirmed.
    """


class EnginePayload(ContractModel):
    """
    An engine's own payload, copied whole.
    """


class EngineRetryPayload(EngineContext):
    """
    The engine retried a request.
    """

    attempt: int
    """
    The attempt's number.
    """
    maxRetries: int | MISSING = MISSING
    """
    The most that it will make.
    """
    backoffMs: int | MISSING = MISSING
    """
    Milliseconds waited.
    """
    sourceEngine: Any | MISSING = MISSING
    """
    The engine.
    """
    sourceType: Any | MISSING = MISSING
    """
    The engine's own type for this event.
    """
    errors: Any | MISSING = MISSING
    """
    The errors that led to it.
    """


class EvalResultPayload(ContractModel):
    """
    The answer to one eval question.
    """

    id: Any | MISSING = MISSING
    """
    The question.
    """
    answer: Any | MISSING = MISSING
    """
    The answer.
    """
    model: Any | MISSING = MISSING
    """
    The model that answered.
    """
    error: Any | MISSING = MISSING
    """
    Why there is no answer.
    """
    runId: Any | MISSING = MISSING
    """
    The Actions run.
    """
    assignments: Any | MISSING = MISSING
    """
    The variant of each experiment, by name.
    """


class ExecutionResultPayload(ContractModel):
    """
    How an execution step ended. It is usually empty, whether or not the engine started.
    """

    outcome: Any | MISSING = MISSING
    """
    The step's outcome.
    """
    conclusion: Any | MISSING = MISSING
    """
    The step's conclusion.
    """
    exitCode: Any | MISSING = MISSING
    """
    Its exit status.
    """
    durationMs: Any | MISSING = MISSING
    """
    Milliseconds that it ran.
    """
    startedAt: Any | MISSING = MISSING
    """
    When it began.
    """
    finishedAt: Any | MISSING = MISSING
    """
    When it ended.
    """


class ExperimentAssignmentPayload(ContractModel):
    """
    This run's variants.
    """

    assignments: Any
    """
    The variant of each experiment, by name.
    """


class ExperimentStatePayload(ContractModel):
    """
    The experiments' counters.
    """

    counts: Any | MISSING = MISSING
    """
    How often each variant has run.
    """
    runId: Any | MISSING = MISSING
    """
    The Actions run.
    """
    assignments: Any | MISSING = MISSING
    """
    The variant of each experiment, by name.
    """


class FirewallEventPayload(ContractModel):
    """
    A firewall log line of no other type, such as a span or a line of the token tracker. Its values are copied unchecked.
    """

    event: Any | MISSING = MISSING
    """
    The line's own kind.
    """
    level: Any | MISSING = MISSING
    """
    Its log level.
    """
    status: Any | MISSING = MISSING
    """
    An HTTP status, a word, or a span's status: an object with `code` (1 fine, 2 error) and perhaps `message`.
    """
    message: Any | MISSING = MISSING
    """
    Its text.
    """
    reason: Any | MISSING = MISSING
    """
    Why it happened.
    """
    requestId: Any | MISSING = MISSING
    """
    The request that it concerns.
    """


class FirewallSteeringPayload(FirewallEventPayload):
    """
    A budget notice.
    """

    threshold: Any | MISSING = MISSING
    """
    The percentage used; null for little_left.
    """
    trigger: Any | MISSING = MISSING
    """
    Why the notice was sent.
    """
    conversation: Any | MISSING = MISSING
    """
    The conversation that got it.
    """


class GateCounts(ContractModel):
    """
    Items by decision.
    """

    apply: int | MISSING = MISSING
    """
    Items applied.
    """
    hold: int | MISSING = MISSING
    """
    Items held.
    """
    review: int | MISSING = MISSING
    """
    Items sent to review.
    """
    stage: int | MISSING = MISSING
    """
    Items previewed.
    """
    drop: int | MISSING = MISSING
    """
    Items dropped.
    """


class GateItem(ContractModel):
    """
    One gated item.
    """

    output_id: str
    """
    The item.
    """
    gate_decision: str
    """
    The decision. Known values: `apply`, `hold`, `review`, `stage`, `drop`.
    """
    decision_reason: str | MISSING = MISSING
    """
    The grounds for it.
    """
    item_sha256: str | MISSING = MISSING
    """
    The item's hash.
    """


class GateItemDecisionPayload(ContractModel):
    """
    The write gate's decision on one item.
    """

    output_id: str | MISSING = MISSING
    """
    The item.
    """
    gate_decision: str | MISSING = MISSING
    """
    The decision. Known values: `apply`, `hold`, `review`, `stage`, `drop`.
    """
    decision_reason: str | MISSING = MISSING
    """
    The grounds for it.
    """
    item_sha256: str | MISSING = MISSING
    """
    The item's hash.
    """


class GraderManifestPayload(ContractModel):
    """
    The graders that were configured.
    """

    graders: list[dict[str, Any]] | MISSING = MISSING
    """
    Each grader.
    """
    customGraders: list[str] | MISSING = MISSING
    """
    The workflow's own graders.
    """
    version: Any | MISSING = MISSING
    """
    The version of its format.
    """


class GraderResultPayload(ContractModel):
    """
    What graders measured.
    """

    implementation: dict[str, Any] | MISSING | None = MISSING
    """
    The grader's id, version and digest.
    """
    metrics: list[dict[str, Any]] | MISSING = MISSING
    """
    Each metric's id and value.
    """
    results: list[dict[str, Any]] | MISSING = MISSING
    """
    Each grader's result.
    """
    run: dict[str, Any] | MISSING | None = MISSING
    """
    Counts over all graders.
    """
    version: Any | MISSING = MISSING
    """
    The version of its format.
    """
    id: Any | MISSING = MISSING
    """
    The grader.
    """
    name: Any | MISSING = MISSING
    """
    The name shown for it.
    """
    source: Any | MISSING = MISSING
    """
    Where it is defined.
    """
    digest: Any | MISSING = MISSING
    """
    A hash of its definition.
    """
    enabled: Any | MISSING = MISSING
    """
    Whether it is on.
    """
    status: Any | MISSING = MISSING
    """
    How it ended.
    """
    passed: Any | MISSING = MISSING
    """
    Whether the run passed it.
    """
    value: Any | MISSING = MISSING
    """
    What it measured.
    """
    score: Any | MISSING = MISSING
    """
    The same, as a score.
    """
    unit: Any | MISSING = MISSING
    """
    The value's unit.
    """
    direction: Any | MISSING = MISSING
    """
    Whether more or less is better.
    """
    threshold: Any | MISSING = MISSING
    """
    The value that passes.
    """
    min: Any | MISSING = MISSING
    """
    The least value that it can give.
    """
    max: Any | MISSING = MISSING
    """
    The most.
    """
    severity: Any | MISSING = MISSING
    """
    How grave a failure is.
    """
    message: Any | MISSING = MISSING
    """
    What it said.
    """
    error: Any | MISSING = MISSING
    """
    Why it gave no value.
    """


class HarnessAttemptPayload(Attempt):
    """
    An attempt began or ended.
    """

    layer: str
    """
    Which retry loop made it. Known values: `harness`, `startup`.
    """


class HttpAccessPayload(ContractModel):
    """
    One request through the firewall.
    """

    host: Any | MISSING = MISSING
    """
    The host asked for.
    """
    method: Any | MISSING = MISSING
    """
    The HTTP method.
    """
    status: Any | MISSING = MISSING
    """
    The HTTP status, as the source wrote it.
    """
    decision: Any | MISSING = MISSING
    """
    Whether the firewall let it through.
    """
    bytes: Any | MISSING = MISSING
    """
    The size of the response.
    """
    durationMs: Any | MISSING = MISSING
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
    result: str
    """
    Its result. Known values: `success`, `failure`, `cancelled`, `skipped`.
    """
    durationMs: int | MISSING = MISSING
    """
    Milliseconds that it ran.
    """


class McpCallPayload(ContractModel):
    """
    One MCP message or call.
    """

    serverName: Any | MISSING = MISSING
    """
    The server.
    """
    toolName: Any | MISSING = MISSING
    """
    The tool.
    """
    httpStatus: int | float | MISSING = MISSING
    """
    The HTTP status.
    """
    retryHint: str | MISSING = MISSING
    """
    Advice on trying again.
    """
    direction: Any | MISSING = MISSING
    """
    Whether it went to the server or came from it.
    """
    rpcId: Any | MISSING = MISSING
    """
    The JSON-RPC id.
    """
    method: Any | MISSING = MISSING
    """
    The JSON-RPC method.
    """
    toolCallId: Any | MISSING = MISSING
    """
    The tool call.
    """
    requestId: Any | MISSING = MISSING
    """
    The gateway's id of the request.
    """
    durationMs: Any | MISSING = MISSING
    """
    Milliseconds that it took.
    """
    inputSize: Any | MISSING = MISSING
    """
    The size of its arguments.
    """
    outputSize: Any | MISSING = MISSING
    """
    The size of its result.
    """
    status: Any | MISSING = MISSING
    """
    How it ended.
    """
    reason: Any | MISSING = MISSING
    """
    Why it was filtered or blocked.
    """
    error: Any | MISSING = MISSING
    """
    Its error.
    """


class McpCliAuditPayload(ContractModel):
    """
    Counts of MCP calls made from the command line.
    """

    callStarts: int
    """
    Calls begun.
    """
    callCompletions: int
    """
    Calls finished.
    """
    toolErrors: int
    """
    Calls that returned an error.
    """
    malformedRecords: int
    """
    Log lines that could not be read.
    """


class McpEventPayload(ContractModel):
    """
    A gateway log line of no other type.
    """

    serverName: Any | MISSING = MISSING
    """
    The server.
    """
    event: Any | MISSING = MISSING
    """
    The line's own kind.
    """
    level: Any | MISSING = MISSING
    """
    Its log level.
    """
    status: Any | MISSING = MISSING
    """
    An HTTP status or a word.
    """
    message: Any | MISSING = MISSING
    """
    Its text.
    """
    reason: Any | MISSING = MISSING
    """
    Why it happened.
    """
    requestId: Any | MISSING = MISSING
    """
    The request that it concerns.
    """


class McpServer(ContractModel):
    """
    A configured server.
    """

    serverName: str
    """
    Its name.
    """
    transport: str | MISSING = MISSING
    """
    How it is reached. Known values: `stdio`, `http`, `sse`, `streamable-http`.
    """
    required: bool | MISSING = MISSING
    """
    Whether the run needs it.
    """
    tools: list[str] | MISSING = MISSING
    """
    The tools allowed.
    """


class MemoryPushPayload(ContractModel):
    """
    Repository memory was saved.
    """

    status: Any | MISSING = MISSING
    """
    Whether anything changed.
    """
    memoryId: Any | MISSING = MISSING
    """
    The memory.
    """
    jobResult: Any | MISSING = MISSING
    """
    How the job that saves it ended.
    """
    outcome: Any | MISSING = MISSING
    """
    How its step ended.
    """
    branch: Any | MISSING = MISSING
    """
    The branch that holds it.
    """
    commit: Any | MISSING = MISSING
    """
    The commit that was pushed.
    """


class MessagePayload(EngineContext):
    """
    A message or a part of one.
    """

    content: Any | MISSING = MISSING
    """
    The message.
    """
    sourceEngine: str | MISSING = MISSING
    """
    The engine.
    """
    model: Any | MISSING = MISSING
    """
    The model that wrote it.
    """
    delta: Any | MISSING = MISSING
    """
    What was added to it.
    """
    partial: Any | MISSING = MISSING
    """
    Whether it is unfinished.
    """
    messageId: Any | MISSING = MISSING
    """
    The engine's id of the message.
    """
    originatingMessageId: Any | MISSING = MISSING
    """
    The message that it answers.
    """
    contentIndex: Any | MISSING = MISSING
    """
    This part's position in it.
    """
    channel: Any | MISSING = MISSING
    """
    The kind of output that it belongs to.
    """
    apiCallId: Any | MISSING = MISSING
    """
    The id of the response that carried it.
    """
    interactionId: Any | MISSING = MISSING
    """
    The exchange that it belongs to.
    """
    turnId: Any | MISSING = MISSING
    """
    The turn that it belongs to.
    """
    toolRequests: Any | MISSING = MISSING
    """
    The tools that it calls.
    """
    rte: Any | MISSING = MISSING
    """
    A flag of Copilot's own. Its meaning is unconfirmed.
    """


class MessageUpdatePayload(MessagePayload):
    """
    A message grew.
    """

    usageSnapshot: Any | MISSING = MISSING
    """
    Usage so far. Not to be added to other figures.
    """
    type: Any | MISSING = MISSING
    """
    The kind of update.
    """
    sourceType: Any | MISSING = MISSING
    """
    The engine's own type for this event.
    """


class ModelChangePayload(EngineContext):
    """
    Copilot changed a session's model.
    """

    newModel: Any | MISSING = MISSING
    """
    The model from now on.
    """
    reasoningEffort: Any | MISSING = MISSING
    """
    Its reasoning effort.
    """
    contextTier: Any | MISSING = MISSING
    """
    Its context window tier.
    """
    source: Any | MISSING = MISSING
    """
    What asked for the change.
    """


class ModelPolicy(ContractModel):
    """
    Which models may be used.
    """

    allowed: list[str]
    """
    Patterns that allow a model.
    """
    blocked: list[str]
    """
    Patterns that block one.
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
    The model found. Among the known statuses, null exactly on failure.
    """
    provider: str | None
    """
    Its adapter.
    """
    status: str
    """
    The outcome. Known values: `resolved`, `exact`, `failed`.
    """
    cause: str | None
    """
    Why it failed. Among the known statuses, set exactly on failure. Known values: `model_unavailable`, `catalog_unavailable`, `unsupported_endpoint`.
    """


class NativeUsage(ContractModel):
    """
    Token counts in an engine's metrics.
    """

    inputTokens: int | MISSING = MISSING
    """
    Prompt tokens.
    """
    outputTokens: int | MISSING = MISSING
    """
    Generated tokens.
    """
    cacheReadTokens: int | MISSING = MISSING
    """
    Prompt tokens read from the cache.
    """
    cacheWriteTokens: int | MISSING = MISSING
    """
    Prompt tokens written to the cache.
    """
    reasoningTokens: int | MISSING | None = MISSING
    """
    Tokens spent on reasoning.
    """


class OtelPayload(ContractModel):
    """
    An OTLP JSON record with its resource and scope.
    """

    resource: Any | MISSING = MISSING
    """
    The OTLP resource.
    """
    scope: Any | MISSING = MISSING
    """
    The OTLP instrumentation scope.
    """
    resourceSchemaUrl: Any | MISSING = MISSING
    """
    The conventions that the resource follows.
    """
    scopeSchemaUrl: Any | MISSING = MISSING
    """
    The conventions that the scope follows.
    """
    traceId: Any | MISSING = MISSING
    """
    The trace.
    """
    spanId: Any | MISSING = MISSING
    """
    The span.
    """
    parentSpanId: Any | MISSING = MISSING
    """
    The span that it lies in.
    """
    traceState: Any | MISSING = MISSING
    """
    The W3C trace state.
    """
    flags: Any | MISSING = MISSING
    """
    The W3C trace flags.
    """
    name: Any | MISSING = MISSING
    """
    The name of the span or of its event.
    """
    kind: Any | MISSING = MISSING
    """
    The kind of span.
    """
    status: Any | MISSING = MISSING
    """
    The span's status.
    """
    startTimeUnixNano: Any | MISSING = MISSING
    """
    When the span began.
    """
    endTimeUnixNano: Any | MISSING = MISSING
    """
    When it ended.
    """
    links: Any | MISSING = MISSING
    """
    Other spans that it refers to.
    """
    timeUnixNano: Any | MISSING = MISSING
    """
    When the event or the log record happened.
    """
    observedTimeUnixNano: Any | MISSING = MISSING
    """
    When the log record was collected.
    """
    eventName: Any | MISSING = MISSING
    """
    The kind of log record.
    """
    severityNumber: Any | MISSING = MISSING
    """
    The log record's level.
    """
    severityText: Any | MISSING = MISSING
    """
    The same, as a word.
    """
    body: Any | MISSING = MISSING
    """
    The log record's content.
    """
    attributes: Any | MISSING = MISSING
    """
    Its attributes.
    """
    droppedAttributesCount: Any | MISSING = MISSING
    """
    How many attributes were left out.
    """
    droppedEventsCount: Any | MISSING = MISSING
    """
    How many events were.
    """
    droppedLinksCount: Any | MISSING = MISSING
    """
    How many links were.
    """


class OtherSteering(ContractModel):
    """
    A budget notice with a value that Steering does not list. Projection does not write one.
    """

    type: str
    """
    The budget that is running out.
    """
    threshold: int | float
    """
    The percentage of it that was used.
    """


class OtherSteeringDelivery(ContractModel):
    """
    A delivery with a value that SteeringDelivery does not list. Projection does not write one.
    """

    type: str
    """
    The budget that is running out.
    """
    trigger: str
    """
    Why the notice was sent.
    """
    threshold: int | float | None
    """
    The percentage used; null when the trigger is little_left.
    """
    conversation: str | None
    """
    The conversation that got it, if known.
    """
    first: bool
    """
    Whether no conversation of the run had this notice before.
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
    status: str
    """
    The outcome. Known values: `installed`.
    """


class PrCheckoutRevisionPayload(MappingModel):
    """
    The revision of a pull request that was checked out.
    """

    prNumber: int | float | str | MISSING | None = MISSING
    """
    The pull request.
    """
    selectedSha: str | MISSING | None = MISSING
    """
    The commit.
    """


class PromptPayload(ContractModel):
    """
    A prompt that the workflow supplied.
    """

    content: Any | MISSING = MISSING
    """
    The prompt.
    """


class Provenance(ContractModel):
    """
    Where the collector found an event.
    """

    component: str
    """
    The part of the run that produced it. Known values: `agent`, `mcp`, `firewall`, `safe_output`, `experiment`, `grader`, `eval`, `usage`, `execution`, `detection`, `workflow`, `github_api`, `otel`, `collector`, `skill`, `prompt`, `plugin`, `guardrail`, `model_endpoint`, `model_resolution`, `write_gate`, `harness`, `durable`, `memory`.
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
    timestampMs: int | float | MISSING = MISSING
    """
    The event's timestamp in epoch milliseconds, if it parses.
    """
    native: Any | MISSING = MISSING
    """
    The provenance that the source event already had.
    """
    attemptId: str | MISSING = MISSING
    """
    The attempt that it belongs to, such as `harness:2`.
    """
    startupAttemptId: str | MISSING = MISSING
    """
    The start-up attempt that it belongs to.
    """


class RankedChoice(ContractModel):
    """
    One option that the router ranked.
    """

    rank: int | float
    """
    Its position, from 1.
    """
    id: str | MISSING = MISSING
    """
    Its id.
    """
    model: str | MISSING = MISSING
    """
    Its model.
    """
    effort: str | MISSING | None = MISSING
    """
    Its reasoning effort.
    """


class RateLimitPayload(ContractModel):
    """
    The state of a GitHub API rate limit.
    """

    resource: Any | MISSING = MISSING
    """
    The limit concerned.
    """
    remaining: Any | MISSING = MISSING
    """
    Calls left.
    """
    limit: Any | MISSING = MISSING
    """
    Calls allowed in the window.
    """
    used: Any | MISSING = MISSING
    """
    Calls made in it.
    """
    reset: Any | MISSING = MISSING
    """
    When the window ends.
    """
    source: Any | MISSING = MISSING
    """
    Where the figures came from, such as `response_headers`.
    """
    credentialSource: Any | MISSING = MISSING
    """
    The kind of token that made the call.
    """
    operation: Any | MISSING = MISSING
    """
    The call.
    """
    attempt: Any | MISSING = MISSING
    """
    On a retry, its number.
    """
    delayMs: Any | MISSING = MISSING
    """
    On a retry, the milliseconds waited.
    """
    status: Any | MISSING = MISSING
    """
    On a retry, the HTTP status that led to it.
    """


class RefusalPayload(MessagePayload):
    """
    The model or a filter declined.
    """

    reason: str
    """
    Who declined. Known values: `refusal`, `content_filter`.
    """
    partial: Any | MISSING = MISSING
    """
    Whether some content came first.
    """
    policyCategory: str | MISSING | None = MISSING
    """
    The policy that applied.
    """
    explanation: str | MISSING | None = MISSING
    """
    The provider's explanation.
    """


class RequestMetrics(ContractModel):
    """
    Requests to one model.
    """

    count: int | MISSING = MISSING
    """
    How many there were.
    """
    cost: int | float | MISSING | None = MISSING
    """
    The premium requests that they used.
    """


class RetryQuestion(ContractModel):
    """
    One question about a retry.
    """

    question: int
    """
    Its number.
    """
    outcome: str
    """
    Its answer.
    """
    error: str | MISSING = MISSING
    """
    Why it has none.
    """


class RoutingConfig(ContractModel):
    """
    Routing's settings.
    """

    enabled: bool
    """
    Whether routing is on.
    """
    goal: str | MISSING = MISSING
    """
    What it optimises.
    """
    mode: str | MISSING = MISSING
    """
    Its mode.
    """
    allowedModels: list[str] | MISSING = MISSING
    """
    The models allowed.
    """
    candidateModels: list[str] | MISSING = MISSING
    """
    The models considered.
    """
    requested: str | MISSING = MISSING
    """
    The router that the workflow named as its model.
    """
    provider: str | MISSING = MISSING
    """
    The adapter to route within.
    """


class RoutingModel(ContractModel):
    """
    A model that routing may choose.
    """

    modelId: str
    """
    The model.
    """
    supportedEndpoints: list[str] | MISSING = MISSING
    """
    Its wire APIs.
    """
    supportedReasoningEfforts: list[str] | MISSING = MISSING
    """
    Its reasoning efforts.
    """
    contextWindowTokens: int | MISSING = MISSING
    """
    The size of its context window.
    """


class RoutingObservationPayload(MappingModel):
    """
    What the run shows about the model that routing chose.
    """

    outcome: str | MISSING = MISSING
    """
    How the model did, or `skip` if the run cannot tell. Known values: `success`, `failure`, `skip`.
    """
    reason: str | MISSING = MISSING
    """
    Why it cannot tell. Known values: `cancelled`, `infrastructure`, `rate_limited`, `pair_mismatch`, `unknown_evidence`.
    """


class RoutingOutcomePayload(ContractModel):
    """
    What the harness did with routing's choice.
    """

    status: Any | MISSING = MISSING
    """
    The outcome.
    """
    wireModel: Any | MISSING = MISSING
    """
    The model's name on the wire.
    """
    selectedEndpoint: Any | MISSING = MISSING
    """
    The wire API that routing chose.
    """
    effectiveEndpoint: Any | MISSING = MISSING
    """
    The wire API that was used.
    """
    effort: Any | MISSING = MISSING
    """
    The reasoning effort that routing chose.
    """
    appliedEffort: Any | MISSING = MISSING
    """
    The reasoning effort that was used.
    """
    failureCode: Any | MISSING = MISSING
    """
    Why the choice could not be applied.
    """


class SafeOutputPayload(ContractModel):
    """
    A write that the agent asked for.
    """

    type: Any | MISSING = MISSING
    """
    The kind of write.
    """
    status: Any | MISSING = MISSING
    """
    What became of it.
    """
    messageIndex: int | MISSING = MISSING
    """
    Its position among the agent's outputs.
    """
    staged: bool | MISSING = MISSING
    """
    Whether it was only previewed.
    """
    output_id: str | MISSING = MISSING
    """
    Its id.
    """
    execution_trace: str | MISSING = MISSING
    """
    The trace of its execution.
    """
    operation_outcome: str | MISSING = MISSING
    """
    Set when its effect is unknown. Known values: `indeterminate`.
    """
    authorization: dict[str, Any] | MISSING = MISSING
    """
    The decision that allowed or refused it.
    """
    provider: Any | MISSING = MISSING
    """
    The service that it writes to.
    """
    repo: Any | MISSING = MISSING
    """
    The repository.
    """
    number: Any | MISSING = MISSING
    """
    The number of the issue, pull request or discussion.
    """
    identifier: Any | MISSING = MISSING
    """
    The id of what it made in another service.
    """
    url: Any | MISSING = MISSING
    """
    The address of what it made.
    """
    errorCode: Any | MISSING = MISSING
    """
    The cause of its failure.
    """
    message: Any | MISSING = MISSING
    """
    What the handler said. Newer collectors leave it out. Deprecated.
    """
    error: Any | MISSING = MISSING
    """
    The handler's error. Newer collectors leave it out. Deprecated.
    """
    gate_decision: str | MISSING = MISSING
    """
    The write gate's decision. Known values: `apply`, `hold`, `review`, `stage`, `drop`.
    """
    gate_signal: str | MISSING = MISSING
    """
    What the gate signalled, such as `gate_held`.
    """
    decision_reason: str | MISSING = MISSING
    """
    The grounds for the decision.
    """
    item_sha256: str | MISSING = MISSING
    """
    The item's hash.
    """
    review_publication: Any | MISSING = MISSING
    """
    Whether it was published for review.
    """


class SessionErrorPayload(EngineContext):
    """
    The engine reported an error.
    """

    error: Any | MISSING = MISSING
    """
    The error as the engine gave it.
    """
    message: Any | MISSING = MISSING
    """
    Its text.
    """
    content: Any | MISSING = MISSING
    """
    Content that came with it.
    """
    code: Any | MISSING = MISSING
    """
    The engine's code for it.
    """
    statusCode: Any | MISSING = MISSING
    """
    An HTTP status.
    """
    errorType: Any | MISSING = MISSING
    """
    Its kind.
    """
    model: Any | MISSING = MISSING
    """
    The model in use.
    """
    severity: Any | MISSING = MISSING
    """
    How grave it is.
    """
    status: Any | MISSING = MISSING
    """
    An HTTP status or a word.
    """
    sourceType: Any | MISSING = MISSING
    """
    The engine's own type for this event.
    """
    exitCode: Any | MISSING = MISSING
    """
    The process's exit status.
    """


class SessionFormatPayload(ContractModel):
    """
    The file format. On line 1 this is the header.
    """

    version: int
    """
    The format's version.
    """


class SessionInfoPayload(EngineContext):
    """
    A notice from the engine.
    """

    message: Any | MISSING = MISSING
    """
    The notice.
    """
    content: Any | MISSING = MISSING
    """
    Content that came with it.
    """
    model: Any | MISSING = MISSING
    """
    The model in use.
    """
    status: Any | MISSING = MISSING
    """
    The state that it reports.
    """
    sourceType: Any | MISSING = MISSING
    """
    The engine's own type for this event.
    """
    role: Any | MISSING = MISSING
    """
    The role of the message concerned.
    """
    messageId: Any | MISSING = MISSING
    """
    The message concerned.
    """
    toolCallId: Any | MISSING = MISSING
    """
    The tool call concerned.
    """
    toolName: Any | MISSING = MISSING
    """
    The tool concerned.
    """
    usageSnapshot: Any | MISSING = MISSING
    """
    Usage so far. Not to be added to other figures.
    """
    estimatedTokens: Any | MISSING = MISSING
    """
    The engine's estimate of tokens so far.
    """
    estimatedTokensDelta: Any | MISSING = MISSING
    """
    The change in that estimate.
    """
    cwd: Any | MISSING = MISSING
    """
    The working directory.
    """
    branch: Any | MISSING = MISSING
    """
    The git branch.
    """
    kind: Any | MISSING = MISSING
    """
    The kind of notice.
    """
    rateLimitInfo: Any | MISSING = MISSING
    """
    The provider's rate limit.
    """
    isAuthenticating: Any | MISSING = MISSING
    """
    Whether the engine is signing in.
    """
    output: Any | MISSING = MISSING
    """
    Output that came with it.
    """


class SessionStartPayload(EngineContext):
    """
    An engine session began. Each retry has its own, but Pi's start without a sessionId is no new attempt.
    """

    sourceEngine: str | MISSING = MISSING
    """
    The engine, such as `copilot` or `pi`.
    """
    model: str | MISSING = MISSING
    """
    The main agent's model.
    """
    cwd: str | MISSING = MISSING
    """
    The working directory.
    """
    reasoningEffort: Any | MISSING = MISSING
    """
    The main agent's reasoning effort.
    """
    agentVersion: str | MISSING = MISSING
    """
    The engine's version.
    """
    provider: str | MISSING = MISSING
    """
    The model's provider.
    """
    version: Any | MISSING = MISSING
    """
    The version of Copilot's event format.
    """
    producer: Any | MISSING = MISSING
    """
    The program that wrote Copilot's events.
    """
    copilotVersion: Any | MISSING = MISSING
    """
    Copilot's version.
    """
    startTime: Any | MISSING = MISSING
    """
    When Copilot's session began.
    """
    selectedModel: Any | MISSING = MISSING
    """
    The model that Copilot was given.
    """
    contextTier: Any | MISSING = MISSING
    """
    Its context window tier.
    """
    context: Any | MISSING = MISSING
    """
    Copilot's working directory and repository.
    """
    alreadyInUse: Any | MISSING = MISSING
    """
    Whether another client had the session open.
    """
    remoteSteerable: Any | MISSING = MISSING
    """
    Whether the session can be steered from elsewhere.
    """


class Skill(ContractModel):
    """
    An installed skill.
    """

    name: str
    """
    Its name.
    """
    source: str
    """
    Where it came from.
    """
    scope: str
    """
    Where it applies.
    """
    digest: str
    """
    A hash of its content.
    """
    purpose: str | MISSING = MISSING
    """
    What it is for.
    """


class SkillConflictPayload(ContractModel):
    """
    Two skills collide.
    """

    name: str
    """
    The name that they share.
    """
    kind: str
    """
    How they collide. Known values: `name_collision`, `scope_collision`.
    """
    sources: list[str]
    """
    Where each came from.
    """


class SkillContextPayload(ContractModel):
    """
    A skill's content reached the model.
    """

    contentId: Any | MISSING = MISSING
    """
    The content.
    """
    source: Any | MISSING = MISSING
    """
    The skill that it came from.
    """
    interactionId: Any | MISSING = MISSING
    """
    The exchange that it belongs to.
    """


class SkillInventoryPayload(ContractModel):
    """
    The skills that were installed.
    """

    skills: list[Skill]
    """
    Each skill.
    """


class SkillInvokedPayload(ContractModel):
    """
    A skill was used.
    """

    name: Any | MISSING = MISSING
    """
    The skill.
    """
    path: Any | MISSING = MISSING
    """
    Its file.
    """
    source: Any | MISSING = MISSING
    """
    Where it came from.
    """
    trigger: Any | MISSING = MISSING
    """
    What invoked it.
    """
    model: Any | MISSING = MISSING
    """
    The model in use.
    """
    invokedAtTurn: Any | MISSING = MISSING
    """
    The turn in which it was used.
    """


class SubagentFields(EngineContext):
    """
    What any sub-agent event may say.
    """

    invocationId: str | MISSING | None = MISSING
    """
    This invocation of the sub-agent.
    """
    toolCallId: str | MISSING | None = MISSING
    """
    The tool call that started it.
    """
    agentName: str | MISSING | None = MISSING
    """
    The sub-agent's definition. The engine's text: the header's grammar does not bind it.
    """
    agentDisplayName: str | MISSING | None = MISSING
    """
    The name shown for this invocation.
    """
    model: str | MISSING | None = MISSING
    """
    The model: as requested, perhaps an alias, or on a request as served.
    """


class SubagentOutcomeFields(SubagentFields):
    """
    What the end of a sub-agent may say.
    """

    outcome: Any | MISSING = MISSING
    """
    How it ended.
    """
    durationMs: int | float | MISSING | None = MISSING
    """
    Milliseconds that it ran.
    """
    totalTokens: int | MISSING | None = MISSING
    """
    The engine's count of its tokens.
    """
    totalToolCalls: int | MISSING | None = MISSING
    """
    How many tools it called.
    """


class SubagentRequestPayload(SubagentFields):
    """
    One model request as the engine saw it. The counts are flat, and spelt unlike Usage.
    """

    requestId: str | MISSING | None = MISSING
    """
    The engine's id of the request, which need not be the proxy's.
    """
    inputTokens: int | MISSING = MISSING
    """
    Prompt tokens.
    """
    outputTokens: int | MISSING = MISSING
    """
    Generated tokens.
    """
    reasoningOutputTokens: int | MISSING = MISSING
    """
    Tokens spent on reasoning.
    """
    cacheReadTokens: int | MISSING = MISSING
    """
    Prompt tokens read from the cache.
    """
    cacheWriteTokens: int | MISSING = MISSING
    """
    Prompt tokens written to the cache.
    """


class SubagentSelectedPayload(SubagentFields):
    """
    A sub-agent's definition was chosen.
    """

    tools: Any | MISSING = MISSING
    """
    The tools that it may use.
    """
    selectedModel: str | MISSING | None = MISSING
    """
    The model chosen for it.
    """
    resolvedModel: str | MISSING | None = MISSING
    """
    The model after aliases.
    """
    modelSelectionSource: Any | MISSING = MISSING
    """
    What chose the model.
    """


class SubagentStartedPayload(SubagentFields):
    """
    A sub-agent began. It may have no end.
    """

    workflowRunId: str | MISSING | None = MISSING
    """
    The Copilot workflow run that it belongs to.
    """
    agentType: str | MISSING | None = MISSING
    """
    The engine's kind of agent.
    """
    parentId: str | MISSING | None = MISSING
    """
    The agent that started it.
    """
    resolvedModel: str | MISSING | None = MISSING
    """
    The model after aliases.
    """
    modelSelectionSource: Any | MISSING = MISSING
    """
    What chose the model.
    """
    executionMode: Any | MISSING = MISSING
    """
    How it runs, such as `sync`.
    """
    spawnDepth: Any | MISSING = MISSING
    """
    How deeply it is nested.
    """
    taskModelSource: Any | MISSING = MISSING
    """
    What gave the call that started it a model.
    """
    resumable: Any | MISSING = MISSING
    """
    Whether it can be resumed.
    """


class TaskCompletePayload(EngineContext):
    """
    The agent said that its task is done.
    """

    success: Any | MISSING = MISSING
    """
    Whether it says that it succeeded.
    """
    summary: Any | MISSING = MISSING
    """
    Its summary, unless that was text.
    """


class TaskUsage(ContractModel):
    """
    What a background task has used.
    """

    totalTokens: int | MISSING = MISSING
    """
    Its tokens.
    """
    toolUses: int | MISSING = MISSING
    """
    Its tool calls.
    """
    durationMs: int | float | MISSING = MISSING
    """
    Milliseconds that it has run.
    """


class TokenDetail(MappingModel):
    """
    One kind of token in a request.
    """

    tokenType: str | MISSING | None = MISSING
    """
    The kind. Known values: `input`, `cache_read`, `cache_write`, `output`.
    """
    tokenCount: int | MISSING | None = MISSING
    """
    How many there were.
    """
    costPerBatch: Any | MISSING = MISSING
    """
    The price of one batch.
    """
    batchSize: Any | MISSING = MISSING
    """
    The tokens in one batch.
    """
    model: str | MISSING | None = MISSING
    """
    The model that was priced.
    """


class ToolFields(EngineContext):
    """
    What any tool event may say.
    """

    toolCallId: str | MISSING = MISSING
    """
    The call.
    """
    toolName: str | MISSING = MISSING
    """
    The tool.
    """
    mcpServerName: str | MISSING = MISSING
    """
    The MCP server that offers it.
    """
    stepIndex: int | MISSING = MISSING
    """
    The engine's step.
    """
    messageId: Any | MISSING = MISSING
    """
    The message that called it.
    """
    model: Any | MISSING = MISSING
    """
    The model that called it.
    """


class ToolStartPayload(ToolFields):
    """
    A tool was called.
    """

    input: Any | MISSING = MISSING
    """
    Its arguments.
    """
    inputTruncated: bool | MISSING = MISSING
    """
    Whether the engine cut them.
    """
    command: str | MISSING = MISSING
    """
    The shell command.
    """


class ToolUpdatePayload(ToolFields):
    """
    A tool reported progress.
    """

    output: Any | MISSING = MISSING
    """
    Its output so far.
    """
    taskId: str | MISSING = MISSING
    """
    The background task.
    """
    taskType: str | MISSING = MISSING
    """
    The background task's kind.
    """
    input: Any | MISSING = MISSING
    """
    Its arguments so far.
    """
    command: Any | MISSING = MISSING
    """
    The shell command.
    """
    delta: Any | MISSING = MISSING
    """
    What was added to the output.
    """
    partial: Any | MISSING = MISSING
    """
    Whether the output is unfinished.
    """
    contentIndex: Any | MISSING = MISSING
    """
    This part's position in the message.
    """
    status: Any | MISSING = MISSING
    """
    Its state.
    """
    error: Any | MISSING = MISSING
    """
    Its error.
    """
    durationMs: Any | MISSING = MISSING
    """
    Milliseconds that it has run.
    """
    sourceType: Any | MISSING = MISSING
    """
    The engine's own type for this event.
    """
    usageSnapshot: Any | MISSING = MISSING
    """
    Usage so far. Not to be added to other figures.
    """


class UpstreamErrorPayload(ContractModel):
    """
    An error response from a provider.
    """

    requestId: str | MISSING = MISSING
    """
    The proxy's id of the request.
    """
    provider: str | MISSING = MISSING
    """
    The adapter.
    """
    model: str | MISSING = MISSING
    """
    The model asked for.
    """
    httpStatus: int | MISSING = MISSING
    """
    The response's status.
    """
    errorCode: str | MISSING = MISSING
    """
    The provider's error code.
    """
    errorType: str | MISSING = MISSING
    """
    The provider's error type.
    """
    errorParam: str | MISSING = MISSING
    """
    The parameter that the provider blamed.
    """


class Usage(ContractModel):
    """
    Token counts. An absent count is unknown.
    """

    totalTokens: int | MISSING = MISSING
    """
    The source's own total; never computed.
    """
    inputTokens: int | MISSING = MISSING
    """
    Prompt tokens.
    """
    outputTokens: int | MISSING = MISSING
    """
    Generated tokens.
    """
    reasoningOutputTokens: int | MISSING = MISSING
    """
    Tokens spent on reasoning.
    """
    cacheReadInputTokens: int | MISSING = MISSING
    """
    Prompt tokens read from the cache.
    """
    cacheCreationInputTokens: int | MISSING = MISSING
    """
    Prompt tokens written to the cache.
    """
    inputTokensIncludeCache: bool | MISSING = MISSING
    """
    Whether inputTokens includes the two cache counts.
    """
    overflowedTokens: list[str] | MISSING = MISSING
    """
    The counts that were too large to hold.
    """
    input_tokens: int | MISSING = MISSING
    """
    An early collector's spelling of inputTokens. Deprecated.
    """
    output_tokens: int | MISSING = MISSING
    """
    An early collector's spelling of outputTokens. Deprecated.
    """
    cache_read_input_tokens: int | MISSING = MISSING
    """
    An early collector's spelling of cacheReadInputTokens. Deprecated.
    """
    cache_creation_input_tokens: int | MISSING = MISSING
    """
    An early collector's spelling of cacheCreationInputTokens. Deprecated.
    """


class UsageAccounting(MappingModel):
    """
    A request's place in Copilot's accounts.
    """

    sourceSessionId: str | MISSING | None = MISSING
    """
    The session that made it.
    """
    sequence: int | MISSING | None = MISSING
    """
    Its number in that session.
    """
    usageId: str | MISSING | None = MISSING
    """
    Its id. Records with one id are one request.
    """


class WorkflowInfoPayload(ContractModel):
    """
    Which workflow ran, where and with what.
    """

    engineId: Any | MISSING = MISSING
    """
    The engine.
    """
    engineHarness: str | MISSING = MISSING
    """
    How Copilot was run. Known values: `copilot-cli`, `copilot-sdk`.
    """
    model: Any | MISSING = MISSING
    """
    The configured model.
    """
    cliVersion: Any | MISSING = MISSING
    """
    The gh-aw release.
    """
    awfVersion: Any | MISSING = MISSING
    """
    The AWF release.
    """
    workflow: Any | MISSING = MISSING
    """
    The workflow's name.
    """
    repository: Any | MISSING = MISSING
    """
    The repository, as owner/name.
    """
    runId: int | float | str | MISSING | None = MISSING
    """
    The Actions run.
    """
    runAttempt: int | float | str | MISSING | None = MISSING
    """
    The run's attempt.
    """
    modelRouting: dict[str, Any] | MISSING = MISSING
    """
    What routing chose.
    """
    modelSelection: dict[str, Any] | MISSING = MISSING
    """
    How the model was resolved.
    """
    awContext: dict[str, Any] | MISSING = MISSING
    """
    The context that a calling workflow passed.
    """
    episode: dict[str, Any] | MISSING | None = MISSING
    """
    The chain of runs that this one belongs to.
    """
    requestedModel: Any | MISSING = MISSING
    """
    The model that the workflow asked for.
    """
    agentVersion: Any | MISSING = MISSING
    """
    The engine's version.
    """
    mcpgVersion: Any | MISSING = MISSING
    """
    The MCP gateway's release.
    """
    workflowId: Any | MISSING = MISSING
    """
    The workflow's file and ref.
    """
    workflowRef: Any | MISSING = MISSING
    """
    The same as workflowId.
    """
    workflowCallId: Any | MISSING = MISSING
    """
    This call of the workflow.
    """
    callerWorkflowRef: Any | MISSING = MISSING
    """
    The file and ref of the workflow that called it.
    """
    triggerType: Any | MISSING = MISSING
    """
    The event that started the run.
    """
    dryRun: Any | MISSING = MISSING
    """
    Whether writes were only previewed.
    """
    serverUrl: Any | MISSING = MISSING
    """
    The GitHub server.
    """
    ref: Any | MISSING = MISSING
    """
    The git ref.
    """
    sha: Any | MISSING = MISSING
    """
    The commit.
    """
    actor: Any | MISSING = MISSING
    """
    Who started the run.
    """
    targetRepo: Any | MISSING = MISSING
    """
    The repository that it works on, if that is another.
    """


class WorkflowProgress(ContractModel):
    """
    One step of a dynamic workflow.
    """

    type: str | MISSING = MISSING
    """
    The kind of step.
    """
    agentId: str | MISSING = MISSING
    """
    Its agent.
    """
    model: str | MISSING = MISSING
    """
    Its model.
    """
    state: str | MISSING = MISSING
    """
    Its state.
    """
    index: int | MISSING = MISSING
    """
    Its position.
    """
    phaseIndex: int | MISSING = MISSING
    """
    Its phase's position.
    """
    attempt: int | MISSING = MISSING
    """
    The attempt's number.
    """
    startedAt: int | float | MISSING = MISSING
    """
    When it began.
    """
    queuedAt: int | float | MISSING = MISSING
    """
    When it was queued.
    """
    lastProgressAt: int | float | MISSING = MISSING
    """
    When it last reported.
    """


class WorkflowRunSettledPayload(ContractModel):
    """
    A Copilot workflow run ended.
    """

    runId: str | MISSING | None = MISSING
    """
    Copilot's id of the run.
    """
    status: Any | MISSING = MISSING
    """
    How it ended.
    """
    consumedNanoAiu: int | float | MISSING | None = MISSING
    """
    Its cost; 10^9 is one credit.
    """
    consumedSubagents: int | MISSING | None = MISSING
    """
    How many sub-agents it used.
    """
    elapsedMs: int | float | MISSING | None = MISSING
    """
    Milliseconds that it ran.
    """
    failureType: Any | MISSING = MISSING
    """
    The kind of failure.
    """


class WorkflowRunStartedPayload(ContractModel):
    """
    A Copilot workflow run began.
    """

    runId: str | MISSING | None = MISSING
    """
    Copilot's id of the run.
    """
    workflowName: Any | MISSING = MISSING
    """
    The Copilot workflow.
    """
    attempt: Any | MISSING = MISSING
    """
    The attempt's number.
    """


class WorkflowRunUpdatedPayload(ContractModel):
    """
    A Copilot workflow run changed.
    """

    runId: str | MISSING | None = MISSING
    """
    Copilot's id of the run.
    """
    revision: Any | MISSING = MISSING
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
    timestamp: int | float | str | MISSING | None = MISSING
    """
    The source's own time, unchanged. It may not parse.
    """
    id: str | MISSING = MISSING
    """
    The engine's id of the event. Not unique.
    """
    parentId: str | MISSING | None = MISSING
    """
    The engine's id of the event before it.
    """
    agentId: str | MISSING | None = MISSING
    """
    The sub-agent invocation, not its name.
    """
    ephemeral: Any | MISSING = MISSING
    """
    The engine's mark for events that it does not store.
    """


class Billing(ContractModel):
    """
    Response headers about quota. Numbers and flags are strings here. `quota_<type>` is a Quota, and `quota_<type>_raw` its unparsed text.
    """

    quota_chat: Quota | MISSING = MISSING
    """
    The chat quota.
    """
    quota_premium_chat: Annotated[Quota | MISSING, Field(alias="quota_premium-chat")] = MISSING
    """
    The premium chat quota.
    """
    rate_limit: str | MISSING = MISSING
    """
    Requests allowed in the window.
    """
    rate_remaining: str | MISSING = MISSING
    """
    Requests left in the window.
    """
    rate_reset: str | MISSING = MISSING
    """
    When the window ends, in Unix time.
    """


class CheckpointPayload(EngineContext):
    """
    The engine saved a point from which its session can be resumed.
    """


class CopilotUsage(MappingModel):
    """
    Copilot's price for one request.
    """

    totalNanoAiu: int | float | MISSING | None = MISSING
    """
    The cost; 10^9 is one credit. It can be 0 where the proxy charged.
    """
    tokenDetails: list[TokenDetail] | MISSING | None = MISSING
    """
    Each kind of token.
    """


class DynamicWorkflowPayload(BackgroundTask):
    """
    News of background tasks.
    """

    usage: TaskUsage | MISSING = MISSING
    """
    What the task has used.
    """
    tasks: list[BackgroundTask] | MISSING = MISSING
    """
    The tasks now running.
    """
    workflowProgress: list[WorkflowProgress] | MISSING = MISSING
    """
    The state of each step.
    """


class GateDecisionPayload(ContractModel):
    """
    The write gate's verdict. Empty if its source was invalid.
    """

    verdict: str | MISSING = MISSING
    """
    The verdict. Known values: `allow`, `deny`, `partial`.
    """
    reason: str | MISSING = MISSING
    """
    The grounds for it.
    """
    integrity: str | MISSING = MISSING
    """
    Whether the manifest was intact. Known values: `verified`, `failed`, `unknown`.
    """
    conclusionCheck: str | MISSING = MISSING
    """
    Whether the conclusion job confirmed it. Known values: `verified`, `failed`, `unknown`.
    """
    manifestDigest: str | MISSING = MISSING
    """
    The manifest's hash.
    """
    failureCategory: str | MISSING = MISSING
    """
    The failure's category. Known values: `write_gate_violation`.
    """
    counts: GateCounts | MISSING = MISSING
    """
    Items by decision.
    """
    items: list[GateItem] | MISSING = MISSING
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
    outcome: str
    """
    The decision. Known values: `allow`, `deny`, `unknown`.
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
    Among the known outcomes, true exactly on deny.
    """
    error: str | MISSING = MISSING
    """
    Why no decision could be had.
    """
    startupAttemptId: str | MISSING = MISSING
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
    startupAttemptResults: list[Attempt] | MISSING = MISSING
    """
    Each start-up attempt.
    """
    decisionResults: list[HarnessDecisionPayload] | MISSING = MISSING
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
    models: ModelPolicy | MISSING = MISSING
    """
    Which models may be used.
    """
    maxAiCredits: int | MISSING = MISSING
    """
    The run's budget.
    """
    maxAiCreditsSource: str | MISSING = MISSING
    """
    What set the budget. Known values: `frontmatter`, `default`, `admission`.
    """
    baselineModel: str | MISSING = MISSING
    """
    The model that costs are compared with.
    """


class ModelEndpoint(ContractModel):
    """
    One provider's models.
    """

    provider: str
    """
    The adapter.
    """
    configured: bool | MISSING = MISSING
    """
    Whether it has credentials.
    """
    models: list[str] | MISSING = MISSING
    """
    Its models.
    """
    routingModels: list[RoutingModel] | MISSING = MISSING
    """
    Those that routing may choose.
    """


class ModelInventoryPayload(ContractModel):
    """
    The models that the proxy could reach.
    """

    modelsFetchComplete: bool | MISSING = MISSING
    """
    Whether every provider answered.
    """
    endpoints: list[ModelEndpoint]
    """
    Each provider.
    """


class ModelMetrics(ContractModel):
    """
    Usage of one model.
    """

    requests: RequestMetrics | MISSING = MISSING
    """
    Its requests.
    """
    totalNanoAiu: int | float | MISSING = MISSING
    """
    The cost; 10^9 is one credit.
    """
    usage: NativeUsage | MISSING = MISSING
    """
    Its tokens.
    """
    tokenDetails: Any | MISSING = MISSING
    """
    Its tokens, by kind.
    """


class ModelRoutingPayload(ContractModel):
    """
    One step of the proxy's choice of a model.
    """

    schema_: Annotated[Any | MISSING, Field(alias="schema")] = MISSING
    """
    The AWF release that wrote the record.
    """
    stage: Any | MISSING = MISSING
    """
    The step of routing, such as `classification`, `selection` or `request`.
    """
    purpose: Any | MISSING = MISSING
    """
    The routed request's purpose. Join on requestId for the other caller fields.
    """
    attempt: Any | MISSING = MISSING
    """
    The attempt's number.
    """
    classifierModel: Any | MISSING = MISSING
    """
    The model that classified the task.
    """
    classifierEffort: Any | MISSING = MISSING
    """
    The classifier's reasoning effort.
    """
    classifierAttempts: Any | MISSING = MISSING
    """
    How many calls classification took.
    """
    degradedClassification: Any | MISSING = MISSING
    """
    Whether routing went on without a usable classification.
    """
    degradedReason: Any | MISSING = MISSING
    """
    Why it did.
    """
    labels: Any | MISSING = MISSING
    """
    What the classifier said about the task.
    """
    mode: Any | MISSING = MISSING
    """
    The routing mode.
    """
    objective: Any | MISSING = MISSING
    """
    What routing optimised.
    """
    provider: Any | MISSING = MISSING
    """
    The adapter.
    """
    selectedId: Any | MISSING = MISSING
    """
    The id of the chosen option.
    """
    selectedProvider: Any | MISSING = MISSING
    """
    The chosen adapter.
    """
    selectedModel: Any | MISSING = MISSING
    """
    The chosen model.
    """
    selectedEffort: Any | MISSING = MISSING
    """
    The chosen reasoning effort.
    """
    wireModel: Any | MISSING = MISSING
    """
    The chosen model's name on the wire.
    """
    endpoint: Any | MISSING = MISSING
    """
    The wire API.
    """
    selectedEndpoint: Any | MISSING = MISSING
    """
    The chosen wire API.
    """
    router: Any | MISSING = MISSING
    """
    The router's name and version.
    """
    latencyMs: Any | MISSING = MISSING
    """
    Milliseconds that routing took.
    """
    eligibleChoices: Any | MISSING = MISSING
    """
    How many options could be chosen.
    """
    catalogueOverlap: Any | MISSING = MISSING
    """
    How many options the provider's catalogue also had.
    """
    rankedChoices: list[RankedChoice] | MISSING = MISSING
    """
    The options, best first.
    """
    requestId: Any | MISSING = MISSING
    """
    The proxy's id of the request.
    """
    routed: Any | MISSING = MISSING
    """
    `as_selected` or `deviated`.
    """
    deviations: Any | MISSING = MISSING
    """
    What differed from the selection.
    """
    requestedModel: Any | MISSING = MISSING
    """
    The model that the client asked for.
    """
    requestedEffort: Any | MISSING = MISSING
    """
    The effort that the client asked for.
    """
    requestedEndpoint: Any | MISSING = MISSING
    """
    The wire API that the client called.
    """
    upstreamEndpoint: Any | MISSING = MISSING
    """
    The wire API that the proxy called.
    """
    outcome: Any | MISSING = MISSING
    """
    How the request ended.
    """
    status: Any | MISSING = MISSING
    """
    The request's HTTP status.
    """
    unavailable: list[str] | MISSING = MISSING
    """
    What the proxy could not observe.
    """
    code: Any | MISSING = MISSING
    """
    Why routing failed.
    """
    phase: Any | MISSING = MISSING
    """
    The proxy's phase at the failure, such as `bootstrap`.
    """
    errorCode: str | MISSING = MISSING
    """
    The failure's code.
    """
    errorType: str | MISSING = MISSING
    """
    The failure's type.
    """
    errorSource: str | MISSING = MISSING
    """
    Who raised the failure. Known values: `upstream`, `awf`.
    """
    field_schema: Annotated[Any | MISSING, Field(alias="_schema")] = MISSING
    """
    AWF's spelling of schema, kept by older collectors. Deprecated.
    """
    ranked_choices: Any | MISSING = MISSING
    """
    AWF's form of rankedChoices, kept by older collectors. Deprecated.
    """
    classifier_model: Any | MISSING = MISSING
    """
    AWF's spelling of classifierModel, kept by older collectors. Deprecated.
    """
    classifier_effort: Any | MISSING = MISSING
    """
    AWF's spelling of classifierEffort, kept by older collectors. Deprecated.
    """
    classifier_attempts: Any | MISSING = MISSING
    """
    AWF's spelling of classifierAttempts, kept by older collectors. Deprecated.
    """
    degraded_classification: Any | MISSING = MISSING
    """
    AWF's spelling of degradedClassification, kept by older collectors. Deprecated.
    """
    degraded_reason: Any | MISSING = MISSING
    """
    AWF's spelling of degradedReason, kept by older collectors. Deprecated.
    """
    selected_id: Any | MISSING = MISSING
    """
    AWF's spelling of selectedId, kept by older collectors. Deprecated.
    """
    selected_provider: Any | MISSING = MISSING
    """
    AWF's spelling of selectedProvider, kept by older collectors. Deprecated.
    """
    selected_model: Any | MISSING = MISSING
    """
    AWF's spelling of selectedModel, kept by older collectors. Deprecated.
    """
    selected_effort: Any | MISSING = MISSING
    """
    AWF's spelling of selectedEffort, kept by older collectors. Deprecated.
    """
    selected_endpoint: Any | MISSING = MISSING
    """
    AWF's spelling of selectedEndpoint, kept by older collectors. Deprecated.
    """
    wire_model: Any | MISSING = MISSING
    """
    AWF's spelling of wireModel, kept by older collectors. Deprecated.
    """
    latency_ms: Any | MISSING = MISSING
    """
    AWF's spelling of latencyMs, kept by older collectors. Deprecated.
    """
    eligible_choices: Any | MISSING = MISSING
    """
    AWF's spelling of eligibleChoices, kept by older collectors. Deprecated.
    """
    catalogue_overlap: Any | MISSING = MISSING
    """
    AWF's spelling of catalogueOverlap, kept by older collectors. Deprecated.
    """
    request_id: Any | MISSING = MISSING
    """
    AWF's spelling of requestId, kept by older collectors. Deprecated.
    """
    requested_model: Any | MISSING = MISSING
    """
    AWF's spelling of requestedModel, kept by older collectors. Deprecated.
    """
    requested_effort: Any | MISSING = MISSING
    """
    AWF's spelling of requestedEffort, kept by older collectors. Deprecated.
    """
    requested_endpoint: Any | MISSING = MISSING
    """
    AWF's spelling of requestedEndpoint, kept by older collectors. Deprecated.
    """
    upstream_endpoint: Any | MISSING = MISSING
    """
    AWF's spelling of upstreamEndpoint, kept by older collectors. Deprecated.
    """
    event: Any | MISSING = MISSING
    """
    What the proxy's line is, kept by older collectors. Deprecated.
    """
    timestamp: Any | MISSING = MISSING
    """
    When the proxy wrote the line, kept by older collectors. Deprecated.
    """
    method: Any | MISSING = MISSING
    """
    The request's HTTP method, kept by older collectors. Deprecated.
    """
    pathname: Any | MISSING = MISSING
    """
    The request's URL path, kept by older collectors. Deprecated.
    """
    interaction_id: Any | MISSING = MISSING
    """
    The run and attempt that was routed, kept by older collectors. Deprecated.
    """
    conversation_sha256: Any | MISSING = MISSING
    """
    A hash of the conversation, kept by older collectors. Deprecated.
    """
    github_repository: Any | MISSING = MISSING
    """
    The repository, kept by older collectors. Deprecated.
    """
    github_workflow_ref: Any | MISSING = MISSING
    """
    The workflow's file and ref, kept by older collectors. Deprecated.
    """
    if TYPE_CHECKING:
        _alias_of_schema_: InitVar[Any | MISSING] = Field(default=MISSING, alias="schema")
        _alias_of_field_schema: InitVar[Any | MISSING] = Field(default=MISSING, alias="_schema")


class RecordedUsage(MappingModel):
    """
    Copilot's account of one request. None of its ids is the proxy's.
    """

    model: str | MISSING | None = MISSING
    """
    The model, without a date.
    """
    inputTokens: int | MISSING | None = MISSING
    """
    Prompt tokens, cache reads included.
    """
    outputTokens: int | MISSING | None = MISSING
    """
    Generated tokens.
    """
    cacheReadTokens: int | MISSING | None = MISSING
    """
    Prompt tokens read from the cache.
    """
    cacheWriteTokens: int | MISSING | None = MISSING
    """
    Prompt tokens written to the cache.
    """
    duration: int | float | MISSING | None = MISSING
    """
    Milliseconds that it took.
    """
    initiator: Any | MISSING = MISSING
    """
    What prompted it, such as `user` or `agent`.
    """
    interactionType: str | MISSING | None = MISSING
    """
    The kind of call; the main agent's is `conversation-agent`.
    """
    apiCallId: str | MISSING | None = MISSING
    """
    The response's id, as on assistant.message.
    """
    providerCallId: Any | MISSING = MISSING
    """
    The provider's id of the call.
    """
    serviceRequestId: Any | MISSING = MISSING
    """
    Copilot's id of the call.
    """
    apiEndpoint: Any | MISSING = MISSING
    """
    The wire API.
    """
    accounting: UsageAccounting | MISSING | None = MISSING
    """
    Its place in Copilot's accounts.
    """
    aiCreditsStatus: Any | MISSING = MISSING
    """
    The state of its price.
    """
    copilotUsage: CopilotUsage | MISSING | None = MISSING
    """
    Copilot's price for it.
    """
    cost: Any | MISSING = MISSING
    """
    The premium requests that it used.
    """
    finishReason: Any | MISSING = MISSING
    """
    Why the reply ended.
    """
    contentFilterTriggered: Any | MISSING = MISSING
    """
    Whether a filter cut the reply.
    """
    cacheDetailsReported: Any | MISSING = MISSING
    """
    Whether the provider gave cache counts.
    """
    acceptedPredictionTokens: Any | MISSING = MISSING
    """
    Predicted tokens that the reply used.
    """
    rejectedPredictionTokens: Any | MISSING = MISSING
    """
    Predicted tokens that it did not use.
    """
    maxPromptTokens: Any | MISSING = MISSING
    """
    The limit on the prompt.
    """
    maxOutputTokens: Any | MISSING = MISSING
    """
    The limit on the reply.
    """
    timeToFirstTokenMs: Any | MISSING = MISSING
    """
    Milliseconds until the first token.
    """
    outputTtftMs: Any | MISSING = MISSING
    """
    Milliseconds until the first token of output.
    """
    interTokenLatencyMs: Any | MISSING = MISSING
    """
    Milliseconds between tokens.
    """
    availableToolCount: Any | MISSING = MISSING
    """
    How many tools were on offer.
    """
    toolTokenCount: Any | MISSING = MISSING
    """
    The tokens that their definitions took.
    """
    numToolCalls: Any | MISSING = MISSING
    """
    How many tools the reply called.
    """
    toolCounts: Any | MISSING = MISSING
    """
    The same, by tool.
    """
    customToolCallCount: Any | MISSING = MISSING
    """
    How many of those were custom tools.
    """
    orphanToolCallCount: Any | MISSING = MISSING
    """
    Tool calls that had no result.
    """
    unmatchedToolResultCount: Any | MISSING = MISSING
    """
    Tool results that had no call.
    """
    modelDisplayName: Any | MISSING = MISSING
    """
    The name shown for the model.
    """
    modelProvider: Any | MISSING = MISSING
    """
    The model's vendor.
    """
    providerType: Any | MISSING = MISSING
    """
    The kind of provider that served it.
    """
    isAuto: Any | MISSING = MISSING
    """
    Whether Copilot chose the model.
    """
    isByok: Any | MISSING = MISSING
    """
    Whether the user's own key paid for it.
    """
    byokKind: Any | MISSING = MISSING
    """
    The kind of that key.
    """
    transport: Any | MISSING = MISSING
    """
    How it was sent, such as `http`.
    """
    requestBodyBytes: Any | MISSING = MISSING
    """
    The size of the request.
    """
    requestBodyWireBytes: Any | MISSING = MISSING
    """
    Its size as it was sent.
    """
    requestBodyEncoding: Any | MISSING = MISSING
    """
    Its compression.
    """
    frontierSource: Any | MISSING = MISSING
    """
    A mark of Copilot's own. Its meaning is unconfirmed.
    """
    rte: Any | MISSING = MISSING
    """
    A flag of Copilot's own. Its meaning is unconfirmed.
    """


class SafeOutputErrorPayload(SafeOutputPayload):
    """
    A write failed.
    """

    errors: list[Any] | MISSING = MISSING
    """
    Each failure.
    """


class SubagentCompletedPayload(SubagentOutcomeFields):
    """
    A sub-agent finished.
    """

    firstDispatchedModel: str | MISSING | None = MISSING
    """
    The model of its first request.
    """
    cancelled: bool | MISSING | None = MISSING
    """
    Whether it was stopped.
    """
    modelSelectionSource: Any | MISSING = MISSING
    """
    What chose the model.
    """


class SubagentConfiguredPayload(SubagentFields):
    """
    A sub-agent's settings.
    """

    contextTier: Any | MISSING = MISSING
    """
    Its context window tier.
    """
    reasoningEffort: Any | MISSING = MISSING
    """
    Its reasoning effort.
    """
    multiTurn: Any | MISSING = MISSING
    """
    Whether it takes further turns.
    """


class SubagentFailedPayload(SubagentOutcomeFields):
    """
    A sub-agent failed.
    """

    errorCode: Any | MISSING = MISSING
    """
    The cause, such as `SUBAGENT_MODEL_UNAVAILABLE`.
    """
    error: Any | MISSING = MISSING
    """
    The engine's account of it.
    """


class TokenUsagePayload(EarlyRecordFields):
    """
    One model request, projected from the proxy's record.
    """

    provider: str | MISSING = MISSING
    """
    The adapter that served the call.
    """
    model: str | MISSING = MISSING
    """
    The model that served the call.
    """
    purpose: str | MISSING = MISSING
    """
    Who made the request: an agent, or AWF itself. Absent means unknown. Known values: `agent`, `subagent`, `routing_classification`.
    """
    agentName: str | MISSING = MISSING
    """
    The sub-agent definition that the caller declared.
    """
    callerSource: Literal["awf", "caller_header"] | MISSING = MISSING
    """
    Who set the purpose.
    """
    path: str | MISSING = MISSING
    """
    The request's URL path and query.
    """
    xInitiator: str | MISSING = MISSING
    """
    The `X-Initiator` header. It does not tell main from sub-agent.
    """
    requestId: str | MISSING = MISSING
    """
    The request's id. It can repeat.
    """
    status: int | MISSING = MISSING
    """
    The response's status.
    """
    aic: int | float | MISSING = MISSING
    """
    What this call cost, in AI credits. Absent means unpriced.
    """
    totalAic: int | float | MISSING = MISSING
    """
    The proxy process's running total.
    """
    premiumRequests: int | float | MISSING = MISSING
    """
    Premium requests charged. AWF does not write it.
    """
    durationMs: int | float | MISSING = MISSING
    """
    Milliseconds from the request's start to the response's end.
    """
    steering: Steering | OtherSteering | MISSING = Field(
        default=MISSING, union_mode="left_to_right"
    )
    """
    A budget notice added to this request.
    """
    steeringDelivery: SteeringDelivery | OtherSteeringDelivery | MISSING = Field(
        default=MISSING, union_mode="left_to_right"
    )
    """
    The delivery of a budget notice.
    """
    usage: Usage | MISSING | None = MISSING
    """
    The token counts.
    """

    @property
    def caller(self) -> Caller | None:
        """Who the line itself says made the request. None if it does not say."""
        return payload_caller(self)


class ToolCompletePayload(ToolFields):
    """
    A tool returned.
    """

    success: bool | MISSING = MISSING
    """
    Whether it succeeded.
    """
    output: Any | MISSING = MISSING
    """
    Its output.
    """
    result: Any | MISSING = MISSING
    """
    Its result.
    """
    error: Any | MISSING = MISSING
    """
    Its error.
    """
    durationMs: int | float | MISSING = MISSING
    """
    Milliseconds that it ran.
    """
    exitCode: int | float | MISSING | None = MISSING
    """
    The command's exit status.
    """
    status: str | MISSING = MISSING
    """
    How it ended.
    """
    isError: bool | MISSING = MISSING
    """
    Whether the result is an error.
    """
    taskId: str | MISSING = MISSING
    """
    The background task.
    """
    taskType: str | MISSING = MISSING
    """
    The background task's kind.
    """
    workflowName: str | MISSING = MISSING
    """
    The workflow that it started.
    """
    workflowRunId: str | MISSING = MISSING
    """
    That workflow's run.
    """
    outputTruncated: Any | MISSING = MISSING
    """
    Whether the engine cut the output.
    """
    structuredContent: Any | MISSING = MISSING
    """
    Its result as data.
    """
    fileEdits: Any | MISSING = MISSING
    """
    The files that it changed.
    """


class UsageRecordPayload(MappingModel):
    """
    One model request as Copilot saw it, copied whole. It overlaps with the proxy's records. A sub-agent's has the envelope's agentId.
    """

    usage: RecordedUsage | MISSING | None = MISSING
    """
    The request.
    """


class UsageReportPayload(TokenUsagePayload, EngineContext):
    """
    Usage from a source other than the agent's or detection's proxy log. It can overlap with other figures.
    """

    stepIndex: int | MISSING = MISSING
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


class RoutingObservationEvent(SessionEvent):
    """
    A `routing.observation` event.
    """

    type: Literal["routing.observation"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: RoutingObservationPayload


class SessionCheckpointEvent(SessionEvent):
    """
    A `session.checkpoint` event.
    """

    type: Literal["session.checkpoint"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: CheckpointPayload


class SessionModelChangeEvent(SessionEvent):
    """
    A `session.model_change` event.
    """

    type: Literal["session.model_change"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: ModelChangePayload


class SessionResumeEvent(SessionEvent):
    """
    A `session.resume` event.
    """

    type: Literal["session.resume"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EngineNoticePayload


class SessionUsageCheckpointEvent(SessionEvent):
    """
    A `session.usage_checkpoint` event.
    """

    type: Literal["session.usage_checkpoint"]
    """
    The kind of event. Readers keep kinds that they do not know.
    """
    data: EngineNoticePayload


class TokenUsageRecord(ContractModel):
    """
    One line of the AWF proxy's token-usage.jsonl: one model request.
    """

    field_schema: Annotated[str | MISSING, Field(alias="_schema")] = MISSING
    """
    The AWF release that wrote the record, not a format version. Absent up to v0.25.20.
    """
    timestamp: str
    """
    When the response ended.
    """
    event: Literal["token_usage"] | MISSING = MISSING
    """
    What the line is. Absent before v0.25.55.
    """
    request_id: str
    """
    The request's id. A client may choose it, so it can repeat.
    """
    purpose: str | MISSING = MISSING
    """
    Who made the request: an agent, or AWF itself. Absent means unknown. Known values: `agent`, `subagent`, `routing_classification`.
    """
    agent_name: str | MISSING = MISSING
    """
    The sub-agent definition that the caller declared.
    """
    caller_source: Literal["awf", "caller_header"] | MISSING = MISSING
    """
    Who set the purpose.
    """
    provider: str
    """
    The adapter that served the call, such as `anthropic`, `openai`, `copilot`, `gemini` or `vertex`.
    """
    model: str
    """
    The model named by the response, else by the request.
    """
    path: str
    """
    The request's URL path and query.
    """
    status: int
    """
    The response's status.
    """
    streaming: bool
    """
    Whether the response was an event stream or a WebSocket.
    """
    input_tokens: int
    """
    Prompt tokens. Whether they include the cache counts varies by request.
    """
    output_tokens: int
    """
    Generated tokens.
    """
    cache_read_tokens: int
    """
    Prompt tokens read from the provider's cache.
    """
    cache_write_tokens: int
    """
    Prompt tokens written to the provider's cache.
    """
    reasoning_tokens: int | MISSING = MISSING
    """
    Tokens spent on reasoning.
    """
    duration_ms: int | float
    """
    Milliseconds from the request's start to the response's end.
    """
    response_bytes: int | MISSING = MISSING
    """
    The size of the response.
    """
    x_initiator: str | MISSING = MISSING
    """
    The `X-Initiator` header, usually `agent` or `user`. It does not tell main from sub-agent.
    """
    billing: Billing | MISSING = MISSING
    """
    Quota and rate-limit headers of the response.
    """
    steering: Steering | MISSING = MISSING
    """
    A budget notice added to this request.
    """
    steering_delivery: SteeringDelivery | MISSING = MISSING
    """
    The delivery of a budget notice.
    """
    requested_endpoint: str | MISSING = MISSING
    """
    The wire API that the client called, when the proxy translated it.
    """
    upstream_endpoint: str | MISSING = MISSING
    """
    The wire API that the proxy called in its place.
    """
    model_fallback: ModelFallback | MISSING = MISSING
    """
    Present when a fallback model served the call.
    """
    ai_credits_this_response: int | float | MISSING = MISSING
    """
    What this call cost. Absent means unpriced, not free.
    """
    ai_credits_total: int | float | MISSING = MISSING
    """
    The proxy process's running total, this call included.
    """
    ai_credits_pricing_source: str | MISSING = MISSING
    """
    Where the price came from, such as `curated`.
    """
    ai_credits_pricing_tier: str | MISSING = MISSING
    """
    The price tier, such as `default` or `long_context`.
    """
    ai_credits_pricing_observed_at: str | MISSING = MISSING
    """
    When the price was fetched.
    """
    ai_credits_pricing_api_version: str | MISSING = MISSING
    """
    The version of the price source.
    """
    ai_credits_pricing_discount_percent: int | float | MISSING = MISSING
    """
    A promotion's discount.
    """
    ai_credits_accounting_policy: str | MISSING = MISSING
    """
    How the price was chosen, such as `concrete_model`.
    """
    ai_credits_fallback_pricing_used: bool | MISSING = MISSING
    """
    Whether the price is a stand-in.
    """
    ai_credits_dynamic_selector: str | MISSING = MISSING
    """
    The selector that picked the model, such as `auto`.
    """
    ai_credits_pricing_catalog_id: str | MISSING = MISSING
    """
    The price catalogue.
    """
    ai_credits_pricing_catalog_version: str | MISSING = MISSING
    """
    The price catalogue's revision.
    """
    ai_credits_pricing_estimate: PricingEstimate | MISSING = MISSING
    """
    How an estimated price was reached.
    """
    effective_tokens_this_response: int | float | MISSING = MISSING
    """
    This call's weighted tokens. Deprecated.
    """
    effective_tokens_total: int | float | MISSING = MISSING
    """
    The running total of weighted tokens. Deprecated.
    """
    model_multiplier: int | float | MISSING = MISSING
    """
    The model's weight in effective tokens. Deprecated.
    """
    if TYPE_CHECKING:
        _alias_of_field_schema: InitVar[str | MISSING] = Field(default=MISSING, alias="_schema")

    @property
    def caller(self) -> Caller | None:
        """Who the line itself says made the request. None if it does not say."""
        return record_caller(self)


class AgentMetrics(ContractModel):
    """
    One agent's usage as the engine counts it. It overlaps with the proxy's records.
    """

    agentName: str | MISSING = MISSING
    """
    The sub-agent's definition.
    """
    agentDisplayName: str | MISSING = MISSING
    """
    The name shown for this invocation.
    """
    totalNanoAiu: int | float | MISSING = MISSING
    """
    The cost; 10^9 is one credit.
    """
    totalApiDurationMs: int | float | MISSING | None = MISSING
    """
    Milliseconds spent in model requests.
    """
    modelMetrics: dict[str, ModelMetrics] | MISSING = MISSING
    """
    Usage by model. An alias and its model can each hold a part.
    """


class SessionResultPayload(EngineContext):
    """
    An engine's summary. It may repeat, and does not imply success.
    """

    sourceEngine: str | MISSING = MISSING
    """
    The engine.
    """
    numTurns: int | MISSING = MISSING
    """
    How many turns were taken.
    """
    durationMs: int | float | MISSING = MISSING
    """
    Milliseconds that the session ran.
    """
    totalCostUsd: int | float | MISSING = MISSING
    """
    The engine's own figure for the cost.
    """
    status: str | MISSING = MISSING
    """
    How the session ended.
    """
    sourceType: str | MISSING = MISSING
    """
    The engine's own type for this event.
    """
    errors: list[Any] | MISSING = MISSING
    """
    Errors that the engine reported.
    """
    permissionDenials: list[Any] | MISSING = MISSING
    """
    Tool uses that were refused.
    """
    agentMetrics: dict[str, AgentMetrics] | MISSING | None = MISSING
    """
    The engine's snapshot of each agent's usage, by agent id; the main agent's is `main`.
    """
    usage: Usage | MISSING | None = MISSING
    """
    The engine's token counts.
    """


class SessionShutdownPayload(EngineContext):
    """
    The engine stopped.
    """

    shutdownType: Any | MISSING = MISSING
    """
    Why, such as `routine`.
    """
    errorReason: Any | MISSING = MISSING
    """
    What went wrong.
    """
    premiumRequests: int | float | MISSING | None = MISSING
    """
    Premium requests charged.
    """
    totalNanoAiu: int | float | MISSING | None = MISSING
    """
    The engine's figure for the cost; 10^9 is one credit.
    """
    totalApiDurationMs: int | float | MISSING | None = MISSING
    """
    Milliseconds spent in model requests.
    """
    sessionStartTime: Any | MISSING = MISSING
    """
    When the session began.
    """
    currentModel: Any | MISSING = MISSING
    """
    The model in use at the end.
    """
    agentMetrics: dict[str, AgentMetrics] | MISSING | None = MISSING
    """
    As on session.result.
    """
    modelMetrics: dict[str, ModelMetrics] | MISSING | None = MISSING
    """
    The engine's usage by model, over all agents.
    """
    totalPremiumRequests: Any | MISSING = MISSING
    """
    Copilot's own spelling of premiumRequests.
    """
    tokenDetails: Any | MISSING = MISSING
    """
    The tokens of the whole session, by kind.
    """
    currentTokens: Any | MISSING = MISSING
    """
    The tokens in the context at the end.
    """
    systemTokens: Any | MISSING = MISSING
    """
    Those of the system prompt.
    """
    toolDefinitionsTokens: Any | MISSING = MISSING
    """
    Those of the tools' definitions.
    """
    conversationTokens: Any | MISSING = MISSING
    """
    Those of the conversation.
    """
    codeChanges: Any | MISSING = MISSING
    """
    The lines and files that were changed.
    """
    eventsFileSizeBytes: Any | MISSING = MISSING
    """
    The size of Copilot's log of events.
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
    | RoutingObservationEvent
    | SessionCheckpointEvent
    | SessionModelChangeEvent
    | SessionResumeEvent
    | SessionUsageCheckpointEvent
)
